import { chmodSync, existsSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { syncFolders, undoSync } from "@sc/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tempFolder, writeFiles } from "../../../test/support/folders.js";
import { readTimes, readTree } from "../../../test/support/snapshot.js";
import { layoutOf } from "./support/layout.js";

function workspace(files = {}) {
  const base = tempFolder(files);
  const place = { to: join(base, "host"), backupDir: join(base, "backups") };
  const root = join(place.to, "skills");
  return {
    ...place,
    base,
    root,
    tree: () => readTree(root),
    sync: (folders, options = {}) => syncFolders(layoutOf(folders), { ...place, ...options }),
    undo: (options = {}) => undoSync({ root: "skills" }, { ...place, ...options }),
  };
}
const stopAfter = (count) => ({
  onProgress(done) {
    if (done === count) throw new Error("stopped");
  },
});
const version = (text) => ({ a: { f: text }, b: { f: text }, c: { f: text } });

test("puts back all that --force and --prune replaced: edits, a folder, a link and modes", async () => {
  const { root, base, sync, undo, tree } = workspace();
  await sync({ tea: { "SKILL.md": "1", old: "o" }, milk: { "SKILL.md": "m" } });
  writeFiles(root, { "tea/SKILL.md": "mine", "tea/notes/a/b": "b", "pot/SKILL.md": "my pot" });
  chmodSync(join(root, "tea/SKILL.md"), 0o640);
  symlinkSync("../milk", join(root, "tea/sub"));
  const before = tree();

  const next = { tea: { "SKILL.md": "2", notes: "n", "sub/a": "a" }, pot: { "SKILL.md": "p" } };
  await sync({ ...next, cup: { "SKILL.md": "c" } }, { force: true, prune: true });
  const synced = readTimes(base);
  const preview = await undo({ dryRun: true });
  expect(readTimes(base)).toEqual(synced);
  expect(await undo()).toEqual(preview);
  expect(tree()).toEqual(before);
  expect(statSync(join(root, "tea/SKILL.md")).mode & 0o777).toBe(0o640);
  expect(existsSync(join(root, "cup"))).toBe(false);
});

test("a run with nothing to do is not the last run, and a second undo does nothing", async () => {
  const { sync, undo, tree } = workspace();
  await sync(version("1"));
  const before = tree();
  await sync(version("2"));
  await sync(version("2"));
  await undo();
  expect((await undo()).diagnostics).toMatchObject([{ code: "sync/nothing-to-undo" }]);
  expect(tree()).toEqual(before);
});

test.each(["a/f", "new/f", "c/f"])("a later edit to %s stops the whole undo", async (path) => {
  const { root, sync, undo, tree } = workspace();
  await sync(version("1"));
  const before = tree();
  await sync({ a: { f: "2" }, b: { f: "2" }, new: { f: "2" } });
  writeFiles(root, { [path]: "mine" });
  const edited = tree();
  await expect(undo()).rejects.toMatchObject({ code: "sync/edited-since" });
  expect(tree()).toEqual(edited);
  rmSync(join(root, path));
  await undo();
  expect(tree()).toEqual(before);
});

test("undoing a first sync leaves only the user's files, to which the skill can return", async () => {
  const { root, sync, undo, tree } = workspace();
  await sync(version("1"));
  await undo();
  expect(tree()).toEqual({});
  await sync(version("1"));
  writeFiles(root, { "a/.env": "KEY=1" });
  await undo();
  expect(Object.keys(tree()).sort()).toEqual([".sc-manifest.json", "a/.env"]);
  expect((await sync(version("1"))).diagnostics).toEqual([]);
});

test("a stopped run and the one that finishes it are undone together", async () => {
  const { root, sync, undo, tree } = workspace();
  await sync(version("1"));
  writeFiles(root, { "a/f": "mine" });
  const before = tree();
  await expect(sync(version("2"), { force: true, ...stopAfter(2) })).rejects.toThrow("stopped");
  await sync(version("3"));
  await undo();
  expect(tree()).toEqual(before);
});

test("a stopped undo causes no false conflict", async () => {
  const { sync, undo } = workspace();
  await sync(version("1"));
  await sync(version("2"));
  await expect(undo(stopAfter(2))).rejects.toThrow("stopped");
  expect((await sync(version("3"))).diagnostics).toEqual([]);
});

test("only the last run is kept, and --force does not go on without a backup", async () => {
  const { base, backupDir, sync, tree } = workspace({ blocked: "" });
  for (const text of ["1", "2", "3", "4"]) await sync(version(text));
  expect(Object.values(readTree(backupDir)).filter((text) => text.length === 1)).toEqual(["3"]);

  const unwritable = { backupDir: join(base, "blocked") };
  await expect(sync(version("5"), { ...unwritable, force: true })).rejects.toMatchObject({
    code: "sync/failed",
  });
  expect(tree()["a/f"]).toBe("4");
  expect((await sync(version("5"), unwritable)).diagnostics).toMatchObject([
    { code: "sync/no-backup" },
  ]);
});

test("any forced run over any files is undone, even if the undo is stopped once", async () => {
  const files = fc
    .dictionary(
      fc.constantFrom("a", "a/a", "a/b", "b", "b/a/a", "SKILL.md"),
      fc.constantFrom("1", "2"),
    )
    .filter((all) => !Object.keys(all).some((path) => /^(a|b)\//.test(path) && path[0] in all));
  const folders = fc.dictionary(fc.constantFrom("x", "y"), files);
  const property = fc.asyncProperty(folders, files, folders, async (first, users, next) => {
    const { root, sync, undo, tree } = workspace();
    await sync(first);
    for (const [path, text] of Object.entries(users)) {
      rmSync(join(root, "x", path.split("/")[0]), { recursive: true, force: true });
      writeFiles(root, { [`x/${path}`]: `user ${text}` });
    }
    const before = tree();
    await sync({ ...next, z: { f: "z" } }, { force: true });
    await undo(stopAfter(1)).catch(() => undo());
    expect(tree()).toEqual(before);
  });
  await fc.assert(property, { seed: 5, numRuns: 40 });
});
