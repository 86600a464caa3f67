import { symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { defaultRoots, openClawFiles } from "@sc/loader";
import { describe, expect, test } from "vitest";
import { skillFile, tempFolder } from "../../../test/support/folders.js";
import { CONFIG, codesOf, discoverIn, idsOf, placeIn, WORKSPACE } from "./support.js";

const pathsOf = ({ skills }, root) => skills.map(({ path }) => relative(root, path));
const rootsIn = (root, env) =>
  defaultRoots(placeIn(root, env))
    .map((path) => relative(root, path))
    .slice(2);

describe("the roots", () => {
  test("follow the workspace and the extra folders, the last of which is the strongest", () => {
    const root = tempFolder({
      [CONFIG]: {
        agents: { defaults: { workspace: "~/desk" } },
        skills: { load: { extraDirs: ["~/first", "${SHELF}/second", "${UNSET}/third"] } },
      },
    });
    expect(rootsIn(root, { SHELF: join(root, "shelf") })).toEqual([
      "home/desk/skills",
      "home/desk/.agents/skills",
      "home/.agents/skills",
      "home/.openclaw/skills",
      "shelf/second",
      "home/first",
    ]);
  });

  test.each([
    [{ OPENCLAW_STATE_DIR: "~/state" }, "home/state/workspace/skills", "home/state/skills"],
    [{ OPENCLAW_HOME: "~/h" }, "home/h/.openclaw/workspace/skills", "home/h/.openclaw/skills"],
    [{ OPENCLAW_WORKSPACE_DIR: "desk" }, "desk/skills", "home/.openclaw/skills"],
    [{ OPENCLAW_CONFIG_PATH: "etc/mine.json" }, "home/named/skills", "etc/skills"],
    [{ OPENCLAW_PROFILE: "job" }, "home/.openclaw-job/workspace/skills", "home/.openclaw/skills"],
  ])("move with %j", (env, first, last) => {
    const agents = { entries: { ann: {}, bob: { default: true, workspace: "~/named" } } };
    const roots = rootsIn(tempFolder({ "etc/mine.json": { agents } }), env);
    expect([roots[0], roots.at(-1)]).toEqual([first, last]);
    expect(roots.includes("home/.agents/skills")).toBe(!env.OPENCLAW_STATE_DIR);
  });

  test("include what comes with the openclaw on PATH, and its plugins that are on", async () => {
    const plugin = (id, enabledByDefault) => ({
      [`lib/dist/extensions/${id}/openclaw.plugin.json`]: {
        id,
        enabledByDefault,
        skills: "skills",
      },
      [`lib/dist/extensions/${id}/skills/${id}/SKILL.md`]: skillFile(id),
    });
    const root = tempFolder({
      "bin/.keep": "",
      "lib/openclaw.mjs": "#!",
      "lib/skills/tea/SKILL.md": skillFile("tea"),
      "lib/skills/mate/SKILL.md": skillFile("mate"),
      ...plugin("urn", true),
      ...plugin("pot", true),
      ...plugin("jug", false),
      [CONFIG]: { plugins: { deny: ["pot"] }, skills: { allowBundled: ["tea"] } },
    });
    symlinkSync("../lib/openclaw.mjs", join(root, "bin/openclaw"));
    const { skills } = await discoverIn(root);
    expect(skills.map(({ id, offInOpenClaw }) => [id, offInOpenClaw])).toEqual([
      ["mate", true],
      ["tea", undefined],
      ["urn", undefined],
    ]);
  });
});

describe("$include", () => {
  test("merges files, nested ones too, and each is among the files to watch", () => {
    const root = tempFolder({
      [CONFIG]: { skills: { $include: ["a.json5", "sub/b.json"], load: { extraDirs: ["own"] } } },
      "home/.openclaw/a.json5": "{load: {extraDirs: ['a'],}, /* mine */}",
      "home/.openclaw/sub/b.json": { load: { extraDirs: { $include: "list.json" } } },
      "home/.openclaw/sub/list.json": ["b"],
    });
    expect(rootsIn(root).slice(-3)).toEqual(["own", "b", "a"]);
    expect(openClawFiles(placeIn(root)).map((file) => relative(join(root, "home"), file))).toEqual([
      ".openclaw/openclaw.json",
      ".openclaw/a.json5",
      ".openclaw/sub/b.json",
      ".openclaw/sub/list.json",
      ".openclaw/.env",
      ".config/openclaw/gateway.env",
    ]);
  });

  test.each([
    ["openclaw.json", "loader/invalid-include"],
    ["../outside.json", "loader/invalid-include"],
    [7, "loader/invalid-include"],
    ["absent.json", "file/not-found"],
  ])("of %j is reported, and the rest is read", async ($include, code) => {
    const root = tempFolder({
      [CONFIG]: { $include, skills: { load: { extraDirs: ["shelf"] } } },
      "home/outside.json": {},
      "shelf/tea/SKILL.md": skillFile("tea"),
    });
    const found = await discoverIn(root);
    expect([idsOf(found), codesOf(found)]).toEqual([["tea"], [code]]);
  });
});

describe("a name", () => {
  test.each([
    ["the workspace's", `${WORKSPACE}/tea`, "home/.agents/skills/tea"],
    ["the stronger root's, in any folder", `${WORKSPACE}/chai`, "home/.agents/skills/tea"],
    ["the last in one root", `${WORKSPACE}/zen`, `${WORKSPACE}/tea`],
    ["the one that OpenClaw loads", "home/.openclaw/skills/tea", `${WORKSPACE}/.trash/tea`],
  ])("goes to %s", async (_, winner, loser) => {
    const root = tempFolder({
      [`${winner}/SKILL.md`]: skillFile("tea"),
      [`${loser}/SKILL.md`]: skillFile("tea", { body: "Weak." }),
    });
    const found = await discoverIn(root);
    expect([pathsOf(found, root), codesOf(found)]).toEqual([[winner], ["loader/shadowed-skill"]]);
    expect((await found.loadNamed("tea")).skill.path).toBe(join(root, winner));
  });

  test("of its own keeps a skill whose folder's name is taken", async () => {
    const root = tempFolder({
      [`${WORKSPACE}/tea/SKILL.md`]: skillFile("green"),
      "home/.openclaw/skills/tea/SKILL.md": skillFile("black"),
    });
    expect(idsOf(await discoverIn(root))).toEqual(["black", "tea"]);
  });

  test("stays with the original of a copy that sync made", async () => {
    const record = { plugin: "skill:tea", source: "~/.agents/skills", skill: "tea", files: {} };
    const root = tempFolder({
      [`${WORKSPACE}/.sc-manifest.json`]: { version: 1, folders: { tea: record } },
      [`${WORKSPACE}/tea/SKILL.md`]: skillFile("tea"),
      "home/.agents/skills/tea/SKILL.md": skillFile("tea", { more: "primaryEnv: KEY" }),
      [CONFIG]: { skills: { entries: { tea: { apiKey: "hush" } } } },
    });
    const found = await discoverIn(root);
    expect([pathsOf(found, root), codesOf(found)]).toEqual([["home/.agents/skills/tea"], []]);
    expect(found.loader.variablesFor(found.skills[0])).toEqual({ KEY: "hush" });
  });
});
