import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { openProject } from "@sc/project";
import { expect, test } from "vitest";
import { isolatedEnv, sc } from "../../../test/support/cli.js";
import { skillFile, tempFolder, writeFiles } from "../../../test/support/folders.js";

const ECHO = 'process.stdin.on("data", (text) => console.log(String(text).toUpperCase()));';

function project() {
  const more = 'metadata: {"openclaw": {"primaryEnv": "TEA_KEY"}}';
  const tools = [
    { name: "shout", run: ["node", "{baseDir}/shout.js"] },
    {
      name: "simmer",
      run: ["node", "-e", "console.log('simmering'); setInterval(Date.now, 1000)"],
    },
  ];
  return tempFolder({
    "sc.json": { dirs: ["skills"] },
    "skills/tea/SKILL.md": skillFile("tea", { more }),
    "skills/tea/_meta.json": { tools },
    "skills/tea/shout.js": ECHO,
  });
}

function open(cwd) {
  const env = isolatedEnv(cwd);
  return openProject({ cwd, home: env.HOME, env });
}

test("sc exec passes input, output and the exit code, with the skill's variables alone", async () => {
  const code = `${ECHO} console.error(process.env.TEA_KEY, process.env.OTHER); process.exitCode = 7;`;
  const options = { cwd: project(), env: { TEA_KEY: "key", OTHER: "other" }, input: "tea" };
  const result = await sc(["exec", "tea", "--", "node", "-e", code], options);
  expect(result).toMatchObject({ code: 7, stdout: "TEA\n" });
  expect(result.stderr).toMatch(/^key undefined\n/);
});

test("sc call takes input from a file or from its own", async () => {
  const cwd = project();
  writeFiles(cwd, { "order.txt": "green" });
  expect((await sc(["call", "shout", "--stdin", "order.txt"], { cwd })).stdout).toBe("GREEN\n");
  expect((await sc(["call", "shout", "--stdin", "-"], { cwd, input: "black" })).stdout).toBe(
    "BLACK\n",
  );
});

test("a model gives input, and starts, reads and stops a job", async () => {
  const { gateway, close } = await open(project()).gateway({ allow: ["tea"] });
  const call = (input) => gateway.invoke("ext_call", input);
  expect((await call({ plugin: "tea", tool: "shout", stdin: "hot" })).output).toBe("HOT\n");

  const { job } = await call({ plugin: "tea", tool: "simmer", background: true });
  const onJob = (tool) => call({ plugin: "jobs", tool, args: { id: job.id } });
  await expect
    .poll(async () => (await onJob("output")).output, { timeout: 30_000 })
    .toBe("simmering\n");
  expect((await onJob("stop")).job.state).toBe("stopped");

  await call({ plugin: "tea", tool: "simmer", background: true });
  const listed = JSON.parse((await call({ plugin: "jobs", tool: "list" })).output);
  expect(listed.map(({ state }) => state)).toEqual(["stopped", "running"]);
  expect(await close()).toMatchObject([{ code: "jobs/ended" }]);
});

test("the log has every call of 20 writers, and nothing that they were given", async () => {
  const cwd = project();
  const call = () =>
    sc(["call", "shout", "--stdin", "-"], { cwd, env: { TEA_KEY: "marked" }, input: "marked" });
  await Promise.all(Array.from({ length: 20 }, call));
  await sc(["call", "shout", "--dry-run"], { cwd });
  await sc(["exec", "tea", "--", "node", "-e", "process.exit(3) // marked"], { cwd });
  const { json, stdout } = await sc(["log", "--json"], { cwd });
  const entry = { time: expect.any(String), plugin: "skill:tea", duration: expect.any(Number) };
  expect(json).toEqual([
    ...Array(20).fill({ ...entry, caller: "call", tool: "shout", outcome: "ok" }),
    { ...entry, caller: "exec", tool: "node", outcome: "call/failed" },
  ]);
  expect(stdout).not.toMatch(/marked/i);
});

test("the log drops its oldest entries to stay within its size", async () => {
  const cwd = project();
  const opened = open(cwd);
  const { registry } = await opened.registry();
  const name = "n".repeat(190);
  registry.registerTool({ name, handler: () => "" });
  for (let calls = 0; calls < 9000; calls++) await registry.call("manual", name);
  await registry.call("skill:tea", "instructions");
  const folder = join(cwd, ".home/.local/share/sc/log");
  const sizes = readdirSync(folder).map((file) => statSync(join(folder, file)).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(2.1 * 2 ** 20);
  expect((await opened.log()).at(-1).tool).toBe("instructions");
});

test("a log that can't be written fails no call", async () => {
  const cwd = project();
  writeFiles(cwd, { "data/log": "This is no folder." });
  const options = { cwd, env: { SC_DATA_DIR: join(cwd, "data") }, input: "tea" };
  expect(await sc(["call", "shout", "--stdin", "-"], options)).toMatchObject({
    code: 0,
    stdout: "TEA\n",
  });
});
