import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sc } from "../support/cli.js";
import { tempFolder } from "../support/folders.js";
import { outputOf, run } from "../support/run.js";
import { ROOT } from "../support/workspace.js";
import { copyCheckout } from "./install/checkout.js";

/** What the shell scripts in `node_modules/.bin` need, beside Node and npm. */
const PROGRAMS = ["node", "npm", "npx", "sh", "env", "dirname", "sed", "uname", "readlink"];

async function freshClone() {
  const folder = tempFolder();
  const [cwd, bin] = [join(folder, "my clone"), join(folder, "bin")];
  await copyCheckout(cwd);
  mkdirSync(bin);
  for (const name of PROGRAMS) {
    const path = await outputOf(["sh", "-c", `command -v ${name}`], { cwd });
    symlinkSync(path.trim(), join(bin, name));
  }
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^p?npm_|^NODE_PATH/.test(name),
  );
  // `sc()` always sets USERPROFILE, and a dry run lists the variables that are set.
  const own = { PATH: bin, SC_CACHE_DIR: join(folder, "cache"), USERPROFILE: folder };
  const env = { ...Object.fromEntries(inherited), ...own };
  const start = (args: string[], from = ".") =>
    run(["npm", "start", "--silent", "--", ...args], { cwd: join(cwd, from), env });
  return { cwd, env, start };
}

test("npm start is the CLI, from a copy without git or pnpm, and is never stale", async () => {
  const { cwd, env, start } = await freshClone();
  const skills = ["--dir", join(ROOT, "examples/skills")];
  const text = `"Tea's" $HOME \\ \`up\` * %PATH%`;
  const commands = [
    ["--version"],
    ["--help"],
    ["discover", "--json", ...skills],
    ["call", "count_words", "--dry-run", "--args", JSON.stringify({ text }), "--json", ...skills],
    ["search", ...skills, "--", "--tea"],
    ["export", "--format", "overstroy"],
  ];
  // All start at once, so one builds and the others wait for it.
  const results = await Promise.all(commands.map((args) => start(args)));
  for (const [index, args] of commands.entries()) {
    const { code, stdout, stderr } = await sc(args, { cwd, env });
    const [lastLine] = stderr.split("\n").slice(-2);
    expect(results[index], args[0]).toEqual({ code, stdout, stderr: expect.any(String) });
    expect(results[index].stderr).toContain(lastLine);
  }
  expect(results[0].stderr).toBe("");

  const fromSubfolder = await start(["export", "--format", "zod", "--dir", "skills"], "examples");
  expect(fromSubfolder.stdout).toContain("tea__brew");

  const source = join(cwd, "packages/cli/src/index.ts");
  const original = readFileSync(source, "utf8");
  writeFileSync(source, `${original}console.log("edited");\n`);
  expect((await start(["--help"])).stdout).toBe(`edited\n${results[1].stdout}`);

  rmSync(join(cwd, "packages/cli/dist"), { recursive: true });
  expect((await start(["--help"])).stdout).toContain("edited");

  writeFileSync(source, `${original}export { absent } from "./absent.js";\n`);
  const broken = { code: 1, stdout: "", stderr: expect.stringContaining("absent.js") };
  expect(await start(["--version"])).toEqual(broken);
}, 900_000);
