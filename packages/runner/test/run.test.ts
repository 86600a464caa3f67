import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../../../test/support/folders.js";
import { isRunning, machine, PNG, startAttached } from "./support.js";

test("a script gets its input, and need not read it", async () => {
  const tea = await machine();
  expect((await tea.run(["cat"], { stdin: "茶\n" })).output).toBe("茶\n");
  expect((await tea.run("true", { stdin: "x".repeat(1_000_000) })).ok).toBe(true);
});

test("a shell script saved with CRLF and a BOM runs, and stays as it is", async () => {
  const script = '\ufeffset -e\r\nfor word in "$@"; do\r\n  echo "$0 $word"\r\ndone\r\ncat\r\n';
  const tea = await machine({ "brew.sh": script });
  const file = join(tea.folder, "brew.sh");
  const { output } = await tea.run(["sh", file, "a b", "-c"], { stdin: "input" });
  expect(output).toBe(`${file} a b\n${file} -c\ninput`);
  expect(readFileSync(file, "utf8")).toBe(script);
});

test("a server started with nohup is ended, and the result says so", async () => {
  const tea = await machine();
  const { ok, output, notes } = await tea.run("nohup sleep 600 >/dev/null 2>&1 & echo $!");
  expect([ok, isRunning(Number(output))]).toEqual([true, false]);
  expect(notes).toEqual([expect.stringContaining('"background": true')]);
  expect((await tea.run("echo started")).notes).toBeUndefined();
});

describe("files", () => {
  test("those that the script made and named are listed, and its inputs are not", async () => {
    const tea = await machine();
    const make = "echo 1 > a.csv; echo 2 > 'my cup.pdf'; echo 3 > b.json; echo 4 > unnamed.txt";
    const say = `echo "Read input.txt, wrote a.csv."; echo "Saved to $PWD/my cup.pdf"; echo '{"out":"b.json"}'`;
    const { files } = await tea.run([
      "sh",
      "-c",
      `${make}; ${say}; echo gone.png`,
      "sh",
      "input.txt",
    ]);
    expect(files).toEqual([
      { path: join(tea.cwd, "a.csv"), mimeType: "text/csv" },
      { path: join(tea.cwd, "my cup.pdf"), mimeType: "application/pdf" },
      { path: join(tea.cwd, "b.json"), mimeType: "application/json" },
    ]);
  });

  test("an image on a MEDIA line is also a block, unless it is too large or no image", async () => {
    const tea = await machine();
    const huge = Buffer.concat([PNG, Buffer.alloc(4_000_000)]);
    writeFiles(tea.cwd, { "cup.png": PNG, "huge.png": huge, "text.png": "words" });
    const { files, content } = await tea.run(
      "for f in huge text cup cup; do echo MEDIA: $f.png; done",
    );
    expect(files.map(({ path }) => path)).toEqual(
      ["huge.png", "text.png", "cup.png"].map((name) => join(tea.cwd, name)),
    );
    expect(content).toEqual([
      { type: "image", mimeType: "image/png", data: PNG.toString("base64") },
    ]);
  });

  test("no output makes the search for files fail", async () => {
    const tea = await machine();
    const piece = fc.constantFrom(
      "MEDIA:",
      "\0",
      "/",
      "~",
      "..",
      '"',
      ".png",
      "\n",
      "a".repeat(5000),
    );
    const check = async (pieces) => {
      const stdin = pieces.join("");
      expect(await tea.run(["cat"], { stdin })).toEqual({ ok: true, output: stdin, exitCode: 0 });
    };
    await fc.assert(fc.asyncProperty(fc.array(piece), check), { seed: 1, numRuns: 30 });
  });
});

describe("advice", () => {
  const env = { TEA_KEY: "hush" };

  test("a withheld key is named when the script reports an error and exits with 0", async () => {
    const tea = await machine({ "brew.sh": '[ -n "$TEA_KEY" ] || echo "$1"' });
    const brew = (words) => tea.run(["sh", join(tea.folder, "brew.sh"), words], { env });
    const { ok, notes } = await brew('{"error": "Unauthorized"}');
    expect([ok, notes]).toEqual([true, [expect.stringContaining("--env TEA_KEY")]]);
    expect(notes[0]).not.toContain("hush");
    expect((await brew("Brewed.")).notes).toBeUndefined();
  });

  test("a missing module points to sc setup, and to the project's own copy", async () => {
    const tea = await machine();
    writeFiles(tea.cwd, {
      ".venv/pyvenv.cfg": "",
      ".venv/lib/python3.12/site-packages/leaves.py": "",
    });
    const { error } = await tea.run(
      `echo "ModuleNotFoundError: No module named 'leaves'" >&2; exit 1`,
    );
    expect(error.message).toContain("sc setup tea");
    expect(error.message).toContain(join(tea.cwd, ".venv/bin/activate"));
  });

  test("a package on a withheld NODE_PATH is pointed to, and the remedy works", async () => {
    const tea = await machine();
    writeFiles(tea.root, { "modules/leaves/index.js": "" });
    const [argv, env] = [
      ["node", "-e", 'require("leaves")'],
      { NODE_PATH: join(tea.root, "modules") },
    ];
    expect((await tea.run(argv, { env })).error.message).toContain("--env NODE_PATH");
    expect((await tea.run(argv, { env, passEnv: ["NODE_PATH"] })).ok).toBe(true);
  });
});

describe("an attached plan", () => {
  test("passes input, output and the exit code through", async () => {
    const host = startAttached((await machine()).plan("cat; echo oops >&2; exit 7"));
    host.stdin.end("leaves");
    const ends = await Promise.all([text(host.stdout), text(host.stderr), once(host, "close")]);
    expect(ends).toEqual(["leaves", "oops\n", [7, null]]);
  });

  test("gets the signals that sc gets", async () => {
    const script = "trap 'exit 9' TERM; echo ready; while :; do sleep 0.1; done";
    const host = startAttached((await machine()).plan(script));
    await once(host.stdout, "data");
    host.kill("SIGTERM");
    expect(await once(host, "exit")).toEqual([9, null]);
  });

  test("leaves a server that it started running", async () => {
    const host = startAttached((await machine()).plan("nohup sleep 600 >/dev/null 2>&1 & echo $!"));
    const [output] = await Promise.all([text(host.stdout), once(host, "close")]);
    expect(isRunning(Number(output))).toBe(true);
    process.kill(Number(output));
  });

  test("ends when sc is killed outright", async () => {
    const host = startAttached((await machine()).plan("sleep 600 & sleep 0.2; echo $!; wait"));
    const pid = Number(await once(host.stdout, "data"));
    host.kill("SIGKILL");
    await expect.poll(() => isRunning(pid), { timeout: 20_000 }).toBe(false);
  });
});
