import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { syncFolders } from "@sc/sync";
import { describe, expect, test } from "vitest";
import { tempFolder, writeFiles } from "../../../test/support/folders.js";
import { readTree } from "../../../test/support/snapshot.js";

const SOURCES = {
  "ann/tea/SKILL.md": "ann",
  "ann/tea/brew.sh": "ann",
  "ann/tea/data/log.json": "[]",
  "ann/milk/SKILL.md": "milk",
  "bob/tea/SKILL.md": "bob",
  "bob/tea/brew.sh": "bob",
};

/** Ann's tea, synced. `sync` takes `{id: folder}`, and copies each folder's files. */
async function synced() {
  const base = tempFolder(SOURCES);
  const root = join(base, "host/skills");
  function sync(paths, { roots = ["ann"], ...options } = {}) {
    const skills = Object.entries(paths).map(([id, path]) => ({ id, path: join(base, path) }));
    const folders = skills.map(({ id, path }) => ({
      name: id,
      plugin: `skill:${id}`,
      files: Object.keys(readTree(path)).map((file) => ({
        path: file,
        copyFrom: join(path, file),
      })),
    }));
    const sources = { roots: roots.map((path) => join(base, path)), skills };
    return syncFolders(
      { root: "skills", folders },
      { to: join(base, "host"), sources, ...options },
    );
  }
  await sync({ tea: "ann/tea" });
  return { base, root, sync, tree: () => readTree(root) };
}
const TEA = { tea: "ann/tea" };
const codes = (plan) => plan.diagnostics.map(({ code }) => code);

describe("a data file that the skill has changed", () => {
  test("is no drift, and outlives --force and a new version", async () => {
    const { base, root, sync, tree } = await synced();
    writeFiles(root, { "tea/data/log.json": "[1]" });
    expect(await sync(TEA)).toMatchObject({ drift: false, diagnostics: [] });
    writeFiles(base, { "ann/tea/data/log.json": "{}" });
    expect(codes(await sync(TEA, { force: true }))).toEqual(["sync/data-kept"]);
    expect(tree()["tea/data/log.json"]).toBe("[1]");
  });

  test.each([
    ["its id changes", { "ann-tea": "ann/tea" }, "ann-tea"],
    ["it is renamed", { chai: "ann/chai" }, "new name"],
  ])("is pointed out when %s, and the old skill goes", async (_, paths, hint) => {
    const { base, root, sync, tree } = await synced();
    writeFiles(root, { "tea/data/log.json": "[1]", "tea/.env": "KEY=1" });
    if (paths.chai) renameSync(join(base, "ann/tea"), join(base, "ann/chai"));
    expect((await sync(paths)).diagnostics).toMatchObject([
      {
        code: "sync/files-left",
        file: join(root, "tea"),
        message: expect.stringContaining(".env, data/log.json"),
        hint: expect.stringContaining(hint),
      },
    ]);
    expect(Object.keys(tree()).filter((path) => path.startsWith("tea/"))).toEqual([
      "tea/.env",
      "tea/data/log.json",
    ]);
  });
});

test("an edit to code among the data is still a conflict", async () => {
  const { base, root, sync } = await synced();
  writeFiles(base, { "ann/tea/data/load.py": "1" });
  await sync(TEA);
  writeFiles(root, { "tea/data/load.py": "2" });
  expect(codes(await sync(TEA))).toEqual(["sync/file-conflict"]);
});

describe("a second source with the same id", () => {
  const BOB = [{ tea: "bob/tea" }, { roots: ["bob"] }] as const;

  test("is a conflict that names both, until --force", async () => {
    const { base, sync, tree } = await synced();
    const [{ code, message }] = (await sync(...BOB)).diagnostics;
    expect([code, tree()["tea/brew.sh"]]).toEqual(["sync/source-conflict", "ann"]);
    expect(message).toContain(join(base, "ann/tea"));
    expect(message).toContain(join(base, "bob/tea"));
    await sync(BOB[0], { ...BOB[1], force: true });
    expect(tree()["tea/brew.sh"]).toBe("bob");
  });

  test("does not get the user's keys once the first is gone", async () => {
    const { base, root, sync } = await synced();
    writeFiles(root, { "tea/.env": "KEY=1" });
    rmSync(join(base, "ann/tea"), { recursive: true });
    expect(codes(await sync(...BOB))).toEqual(["sync/source-conflict"]);
  });

  test("does not take the folder over by being identical at first", async () => {
    const { base, sync } = await synced();
    writeFiles(join(base, "bob/tea"), readTree(join(base, "ann/tea")));
    expect((await sync(...BOB)).drift).toBe(false);
    writeFiles(base, { "bob/tea/brew.sh": "bob" });
    expect(codes(await sync(...BOB))).toEqual(["sync/source-conflict"]);
  });

  test("is none if the source has only moved", async () => {
    const { base, root, sync } = await synced();
    writeFiles(root, { "tea/.env": "KEY=1" });
    renameSync(join(base, "ann"), join(base, "moved"));
    writeFiles(base, { "moved/tea/SKILL.md": "moved" });
    const plan = await sync({ tea: "moved/tea" }, { roots: ["moved"] });
    expect(plan).toMatchObject({ folders: [{ action: "update" }], diagnostics: [] });
  });
});

test("a source that is empty removes nothing without --prune", async () => {
  const { base, sync, tree } = await synced();
  rmSync(join(base, "ann"), { recursive: true });
  mkdirSync(join(base, "ann/.git"), { recursive: true });
  await expect(sync({})).rejects.toMatchObject({ code: "sync/empty-source" });
  expect(tree()["tea/SKILL.md"]).toBe("ann");
  expect((await sync({}, { prune: true })).folders).toMatchObject([{ action: "remove" }]);
});

test("an edited copy is drift even while its source is missing, and --force spares it", async () => {
  const { base, root, sync, tree } = await synced();
  rmSync(join(base, "ann"), { recursive: true });
  expect((await sync({})).drift).toBe(false);
  writeFiles(root, { "tea/brew.sh": "mine" });
  expect((await sync({}, { force: true })).drift).toBe(true);
  expect(tree()["tea/brew.sh"]).toBe("mine");
});
