import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { defaultRoots, SkillLoader } from "@sc/loader";
import { describe, expect, test } from "vitest";
import { skillFile, tempFolder } from "../../../test/support/folders.js";
import { codesOf, idsOf, loaderIn } from "./support.js";

const tea = skillFile("tea");

function folderWith(files, links = {}) {
  const root = tempFolder(files);
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));
  return root;
}

const loadAll = (root, sources = "skills") => loaderIn(root).loadAll(sources);

describe("the search", () => {
  test("finds each spelling at any depth, but not among dependencies", async () => {
    const root = folderWith({
      "skills/a/skill.md": tea,
      "skills/drinks/hot/b/Skills.MD": tea,
      "skills/a/.extras/c/SKILL.md": tea,
      "skills/d/SKILL.md/notes.txt": "a folder",
      "skills/.git/e/SKILL.md": tea,
      "skills/a/node_modules/f/SKILL.md": tea,
      "skills/.venv/g/SKILL.md": tea,
      "skills/py/pyvenv.cfg": "",
      "skills/py/lib/h/SKILL.md": tea,
    });
    const loaded = await loadAll(root);
    expect(idsOf(loaded)).toEqual(["a", "b", "c"]);
    expect(loaded.diagnostics).toEqual([]);
  });

  test("takes a root that is itself a skill", async () => {
    const root = folderWith({ "tea/SKILL.md": tea, "tea/pot/SKILL.md": tea });
    expect(idsOf(await loadAll(root, "tea/"))).toEqual(["pot", "tea"]);
    expect(idsOf(await loadAll(root, { skill: "tea" }))).toEqual(["tea"]);
  });

  test("reads one of two spellings, and says so", async () => {
    const root = folderWith({ "skills/tea/SKILLS.md": skillFile("x"), "skills/tea/skill.md": tea });
    const loaded = await loadAll(root);
    expect(loaded.skills).toMatchObject([{ name: "tea" }]);
    expect(codesOf(loaded)).toEqual(["loader/several-skill-files"]);
  });

  test("reports a missing root and goes on", async () => {
    const root = folderWith({ "skills/tea/SKILL.md": tea });
    const loaded = await loadAll(root, ["none", "skills"]);
    expect(idsOf(loaded)).toEqual(["tea"]);
    expect(loaded.diagnostics).toMatchObject([
      { severity: "error", code: "loader/missing-root", file: join(root, "none") },
    ]);
  });

  test("has OpenClaw's roots by default, each once", () => {
    expect(defaultRoots({ cwd: "/w", home: "/h" })).toEqual([
      "/w/skills",
      "/w/.agents/skills",
      "/h/.openclaw/workspace/skills",
      "/h/.openclaw/workspace/.agents/skills",
      "/h/.agents/skills",
      "/h/.openclaw/skills",
    ]);
    expect(defaultRoots({ cwd: "/h", home: "/h" })).toHaveLength(5);
  });
});

describe("links", () => {
  test("are followed once, and a skill keeps the path at which it was found", async () => {
    const root = folderWith(
      { "store/leaf/SKILL.md": tea, "skills/pot/SKILL.md": tea, "other/SKILL.md": tea },
      {
        "skills/tea": "../store/leaf",
        "skills/twin": "../store/leaf",
        "skills/alias": "pot",
        "skills/up": "..",
        "skills/pot/back": "..",
        "store/leaf/home": "../../skills",
      },
    );
    const loaded = await loadAll(root);
    expect(loaded.skills.map(({ path }) => path)).toEqual(
      ["skills/pot", "skills/tea"].map((path) => join(root, path)),
    );
    expect(loaded.diagnostics).toEqual([]);
  });

  test("that lead nowhere are reported", async () => {
    const root = folderWith(
      { "skills/tea/SKILL.md": tea },
      { "skills/a": "a", "skills/b": "gone" },
    );
    expect(codesOf(await loadAll(root))).toEqual(["loader/broken-link", "loader/broken-link"]);
  });

  test("give one skill for a folder reached through two roots", async () => {
    const root = folderWith({ "skills/tea/SKILL.md": tea }, { mirror: "skills" });
    const loaded = await loadAll(root, ["skills", "mirror", "skills/tea"]);
    expect(idsOf(loaded)).toEqual(["tea"]);
    expect(loaded.diagnostics).toEqual([]);
  });

  test("may stand for the skill file and its sidecar, but not for any other file", async () => {
    const root = folderWith(
      {
        "store/tea.md": tea,
        "store/_meta.json": { version: "2.0.0" },
        "store/diary": "private",
        "store/diary.json": { version: "private" },
        "skills/a/x": "",
        "skills/b/x": "",
        "skills/c/SKILL.md": tea,
      },
      {
        "skills/a/SKILL.md": "../../store/tea.md",
        "skills/a/_meta.json": "../../store/_meta.json",
        "skills/b/SKILL.md": "../../store/diary",
        "skills/c/_meta.json": "../../store/diary.json",
      },
    );
    const loaded = await loadAll(root);
    expect(loaded.skills).toMatchObject([
      { id: "a", version: "2.0.0" },
      { id: "c", version: null },
    ]);
    expect(codesOf(loaded)).toEqual(["loader/broken-link"]);
  });
});

test("a skill lists its files, its inner skills and what it skipped", async () => {
  const names = ["SKILL.md", "lib/a.py", "lib-b.py", "pot/SKILL.md", ".env.example", ".env"];
  const more = ["pot/.env.local", "node_modules/x/i.js", "py/pyvenv.cfg", "../../outside.txt"];
  const root = folderWith(
    Object.fromEntries([...names, ...more].map((name) => [`skills/tea/${name}`, tea])),
    {
      "skills/tea/alias.py": "lib/a.py",
      "skills/tea/bin": "lib",
      "skills/tea/keys.txt": ".env",
      "skills/tea/lib/self": ".",
      "skills/tea/modules": "node_modules",
      "skills/tea/out.txt": "../../outside.txt",
    },
  );
  expect(existsSync(join(root, "skills/tea/out.txt"))).toBe(true);
  const [pot, skill] = (await loadAll(root)).skills;
  expect(pot.files).toEqual(["SKILL.md"]);
  expect(skill.files).toEqual([
    ".env.example",
    "SKILL.md",
    "alias.py",
    "bin/a.py",
    "lib-b.py",
    "lib/a.py",
    "pot/SKILL.md",
  ]);
  expect(skill.nested).toEqual(["pot"]);
  expect(skill.skipped.map(({ path, reason }) => `${path} ${reason}`)).toEqual([
    ".env secret",
    "keys.txt secret",
    "lib/self link",
    "modules link",
    "node_modules dependencies",
    "out.txt link",
    "pot/.env.local secret",
    "py dependencies",
  ]);
});

test("with content off, all else is the same", async () => {
  const root = tempFolder({ "tea/SKILL.md": "# Tea\n\nBrews a pot of tea.\n" });
  const [whole] = (await new SkillLoader().loadAll(root)).skills;
  const { skills } = await new SkillLoader({ content: false }).loadAll(root);
  expect(whole.content).toContain("Brews");
  expect(skills).toEqual([{ ...whole, content: "" }]);
});
