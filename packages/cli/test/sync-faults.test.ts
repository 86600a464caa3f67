import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, watch } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isolatedEnv, SC, sc, startSc } from "../../../test/support/cli.js";
import { skillFile, tempFolder, writeFiles } from "../../../test/support/folders.js";
import { readTree } from "../../../test/support/snapshot.js";

const KILLS = Number(process.env.SYNC_KILLS ?? 6);
const WRITERS = Number(process.env.SYNC_WRITERS ?? 5);
const SYNC = ["sync", "ollama", "--to", "host", "--json"];
const JOURNAL = ".sc-journal.json";
const NAMES = Array.from({ length: 60 }, (_, index) => `tea-${index}`);

const notes = (version) => `${version}\n`.repeat(2000);

function writeVersion(cwd, version) {
  for (const name of NAMES) {
    const text = skillFile(name, { body: `Version ${version}.` });
    writeFiles(cwd, {
      [`skills/${name}/SKILL.md`]: text,
      [`skills/${name}/notes.txt`]: notes(version),
    });
  }
}

function setUp() {
  const cwd = tempFolder({ "host/.ollama/skills/mine/SKILL.md": "mine" });
  return { cwd, root: join(cwd, "host/.ollama/skills") };
}

/** Kills a run `delay` ms after it starts its journal in `root`. */
async function killWhileWriting(args, cwd, root, delay) {
  const watcher = watch(root);
  const child = startSc(args, { cwd });
  const closed = once(child, "exit");
  const journalled = new Promise((resolve) =>
    watcher.on("change", (_, name) => name === JOURNAL && resolve()),
  );
  await Promise.race([journalled.then(() => sleep(delay)), closed]);
  child.kill("SIGKILL");
  await closed;
  watcher.close();
}

function expectWholeFiles(root) {
  for (const [path, text] of Object.entries(readTree(root))) {
    if (/^tea.*txt$/.test(path)) expect(text).toBe(notes(Number.parseInt(text, 10)));
    if (/^tea.*md$/.test(path)) expect(text).toMatch(/^---\n.*Version \d+\.\n$/s);
  }
}

async function expectNextRunFinishes(cwd, root, version) {
  const { code, json } = await sc(SYNC, { cwd });
  expect([code, json.diagnostics]).toEqual([0, []]);
  expect(readdirSync(root).sort()).toEqual([".sc-manifest.json", "mine", ...NAMES].sort());
  const tree = readTree(root);
  expect(NAMES.map((name) => tree[`${name}/notes.txt`])).toEqual(NAMES.map(() => notes(version)));
  expect(tree["mine/SKILL.md"]).toBe("mine");
}

test("killed while it writes, it leaves whole files and no false conflict", {
  timeout: KILLS * 20_000,
}, async () => {
  const { cwd, root } = setUp();
  let interrupted = 0;
  // The first kill is immediate, so that it interrupts a run on a fast machine too.
  const delays = fc.sample(fc.nat(30), { seed: 5, numRuns: KILLS, unbiased: true }).with(0, 0);
  for (const [version, delay] of delays.entries()) {
    writeVersion(cwd, version);
    await killWhileWriting(SYNC, cwd, root, delay);
    if (existsSync(join(root, JOURNAL))) interrupted++;
    expectWholeFiles(root);
    // Most runs start from the wreck of the last one.
    if (version % 3 !== 2) continue;
    writeVersion(cwd, version + 1000);
    await expectNextRunFinishes(cwd, root, version + 1000);
  }
  expect(interrupted).toBeGreaterThan(0);
});

test("of many runs at once, one writes and the others find it done", async () => {
  const { cwd, root } = setUp();
  writeVersion(cwd, 1);
  const runs = await Promise.all(Array.from({ length: WRITERS }, () => sc(SYNC, { cwd })));
  expect(runs.map(({ code, json }) => [code, json.diagnostics])).toEqual(runs.map(() => [0, []]));
  expect(runs.filter(({ json }) => json.drift)).toHaveLength(1);
  await expectNextRunFinishes(cwd, root, 1);
});

test("a write that runs out of room fails cleanly, and the next run finishes", async () => {
  const { cwd, root } = setUp();
  writeVersion(cwd, 1);
  writeFiles(cwd, { "skills/tea-30/large.bin": "x".repeat(2 ** 20) });
  const limited = ["-c", 'ulimit -f 256; exec "$@"', "sh", process.execPath, SC, ...SYNC];
  const { status, stderr } = spawnSync("sh", limited, {
    cwd,
    env: isolatedEnv(cwd),
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining("sync/failed")]);
  expectWholeFiles(root);
  expect(existsSync(join(root, "tea-30/large.bin"))).toBe(false);
  writeVersion(cwd, 2);
  await expectNextRunFinishes(cwd, root, 2);
});

describe("--undo", () => {
  const UNDO = [...SYNC, "--undo"];

  /** A target whose last sync was forced over the user's edits, and what it held before. */
  async function forced(cwd, root, version) {
    writeFiles(
      root,
      Object.fromEntries(NAMES.map((name) => [`${name}/notes.txt`, `mine ${version}`])),
    );
    const before = readTree(root);
    writeVersion(cwd, version);
    await sc([...SYNC, "--force"], { cwd });
    return before;
  }

  test("that is killed is finished by the next", { timeout: KILLS * 30_000 }, async () => {
    const { cwd, root } = setUp();
    writeVersion(cwd, 0);
    await sc(SYNC, { cwd });
    let interrupted = 0;
    const delays = fc.sample(fc.nat(30), {
      seed: 5,
      numRuns: Math.ceil(KILLS / 2),
      unbiased: true,
    });
    for (const [index, delay] of delays.entries()) {
      const before = await forced(cwd, root, index + 1);
      await killWhileWriting(UNDO, cwd, root, delay);
      if (readdirSync(root).some((name) => name.startsWith(".sc-run-"))) interrupted++;
      expect((await sc(UNDO, { cwd })).code).toBe(0);
      expect(readTree(root)).toEqual(before);
    }
    expect(interrupted).toBeGreaterThan(0);
  });

  test("of many at once, one undoes and the others find it done", async () => {
    const { cwd, root } = setUp();
    writeVersion(cwd, 0);
    await sc(SYNC, { cwd });
    const before = await forced(cwd, root, 1);
    const runs = await Promise.all(Array.from({ length: WRITERS }, () => sc(UNDO, { cwd })));
    expect(runs.map(({ code }) => code)).toEqual(runs.map(() => 0));
    expect(runs.filter(({ json }) => json.drift)).toHaveLength(1);
    expect(readTree(root)).toEqual(before);
  });
});
