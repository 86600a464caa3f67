import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { SC, sc } from "./support/cli.js";
import { tempFolder } from "./support/folders.js";
import { commandSurface, exportedSurface } from "./support/public-surface.js";
import { ROOT, readManifest } from "./support/workspace.js";

const RELEASED = join(ROOT, "test/released");
const linesOf = (name) => readFileSync(join(RELEASED, name), "utf8").trimEnd().split("\n");
const missingFrom = (current, name) => linesOf(name).filter((line) => !current.includes(line));

test("every released export, type and member is still declared", () => {
  expect(missingFrom(exportedSurface(ROOT), "exports.txt")).toEqual([]);
});

test("every released value can still be imported", async () => {
  const current = [];
  for (const specifier of new Set(linesOf("values.txt").map((line) => line.split(" ")[0]))) {
    const [, name, subpath] = specifier.split("/");
    const { exports } = readManifest(`packages/${name}`);
    const file = join(ROOT, "packages", name, exports[subpath ? `./${subpath}` : "."].default);
    const module = await import(pathToFileURL(file).href);
    current.push(...Object.keys(module).map((key) => `${specifier} ${key} ${typeof module[key]}`));
  }
  expect(missingFrom(current, "values.txt")).toEqual([]);
});

test("every released command and flag is still there", async () => {
  expect(missingFrom(await commandSurface(SC), "commands.txt")).toEqual([]);
}, 180_000);

describe("files stored in format version 1", () => {
  function storedProject() {
    const cwd = tempFolder();
    cpSync(join(RELEASED, "stored"), cwd, { recursive: true });
    return cwd;
  }

  test("sc.json and its lock give the same tools, with no complaint", async () => {
    const { json, stderr } = await sc(["list", "--json"], { cwd: storedProject() });
    expect(json.map(({ plugin, name, capabilities }) => [plugin, name, capabilities])).toEqual([
      ["manual", "pour", []],
      ["mcp:echo", "ping", []],
      ["skill:biscuit", "instructions", ["snacks"]],
      ["skill:tea", "instructions", ["drinks"]],
    ]);
    expect(stderr).toBe("");
  });

  test("a change to sc.json keeps all that it held", async () => {
    const cwd = storedProject();
    const read = () => JSON.parse(readFileSync(join(cwd, "sc.json"), "utf8"));
    const before = read();
    expect((await sc(["register", "--dir", "more"], { cwd })).code).toBe(0);
    expect(read()).toMatchObject({ ...before, dirs: [...before.dirs, "more"] });
  });

  test("the manifest still tells what sync wrote from what the user edited", async () => {
    const cwd = storedProject();
    const append = (path) => writeFileSync(join(cwd, path), `Edited in ${path}.\n`, { flag: "a" });
    for (const path of ["skills/tea", "more/biscuit", "host/skills/biscuit"]) {
      append(`${path}/SKILL.md`);
    }
    const { json } = await sc(["sync", "nanobot", "--to", "host", "--json"], { cwd });
    expect(json.folders.map(({ name, action }) => [name, action])).toEqual([
      ["biscuit", "conflict"],
      ["tea", "update"],
    ]);
  });
});
