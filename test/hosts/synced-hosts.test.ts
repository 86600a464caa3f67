// What Claude Code, Codex and OpenClaw themselves make of synced folders. None gets a network.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { isolatedEnv, sc } from "../support/cli.js";
import { skillFile, tempFolder, writeFiles } from "../support/folders.js";
import { outputOf, run } from "../support/run.js";
import { ROOT } from "../support/workspace.js";
import { installBubblewrap } from "./confinement/bubblewrap.js";
import { installOpenClaw } from "./openclaw/install.js";

const AGENTS = join(ROOT, ".cache/coding-agents");
const CLAUDE = `@anthropic-ai/claude-code-${process.platform}-${process.arch}`;
const PACKAGES = { "@openai/codex": "0.177.3", [CLAUDE]: "2.1.358" };
const OFFLINE = ["bwrap", "--dev-bind", "/", "/", "--unshare-net"];

const GATES = { requires: { env: ["TEA_KEY"] }, primaryEnv: "TEA_KEY" };
const POT = { requires: { bins: ["no-such-pot"] }, install: [{ kind: "brew", formula: "pot" }] };
const SKILLS = {
  "skills/hot/tea/skill.md": `\ufeff${skillFile("Tea Timer", {
    description: "Brews tea: green",
    more: `author: Ann: the brewer\nmetadata: ${JSON.stringify({ clawdbot: GATES })}`,
  })}`,
  "skills/pot/SKILL.md": skillFile("pot", {
    more: `metadata: ${JSON.stringify({ clawdis: POT })}`,
  }),
  "skills/long/SKILL.md": skillFile("long", { description: "Steeps. ".repeat(200) }),
  "skills/plain/SKILL.md": "# Plain\n\nHas no frontmatter.\n",
  "skills/hidden/SKILL.md": skillFile("hidden", { more: "disable-model-invocation: true" }),
  "skills/hidden/agents/openai.yaml": "interface:\n  display_name: Hidden\n",
};
const SHOWN = ["long", "plain", "pot", "tea"];

let openClawPath: string;

beforeAll(async () => {
  installBubblewrap();
  openClawPath = await installOpenClaw();
  if (existsSync(join(AGENTS, ".installed"))) return;
  writeFiles(AGENTS, { "package.json": { dependencies: PACKAGES } });
  const flags = ["--ignore-scripts", "--no-audit", "--prefer-offline"];
  await outputOf(["npm", "install", "--prefix", AGENTS, ...flags], { cwd: AGENTS });
  writeFiles(AGENTS, { ".installed": "" });
});

async function synced(host, files = {}) {
  const base = tempFolder({ ...SKILLS, ".home/.keep": "", ...files });
  const { code, stderr } = await sc(["sync", host, "--to", "work"], { cwd: base });
  expect(code, stderr).toBe(0);
  return { base, cwd: join(base, "work"), env: isolatedEnv(base) };
}

test("Claude Code loads every skill", async () => {
  const claude = join(AGENTS, "node_modules", CLAUDE, "claude");
  const { cwd, env } = await synced("claude");
  // It lists what it has loaded, and then stops because nobody is signed in.
  const args = ["--print", "hello", "--output-format", "stream-json", "--verbose"];
  const quiet = { ...env, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
  const { stdout } = await run([...OFFLINE, claude, ...args], { cwd, env: quiet });
  const { skills } = JSON.parse(stdout.split("\n")[0]);
  expect(skills).toEqual(expect.arrayContaining([...SHOWN, "hidden"]));
});

test("Codex offers the model every skill but the hidden one", async () => {
  const codex = [process.execPath, join(AGENTS, "node_modules/@openai/codex/bin/codex.js")];
  const prompt = await outputOf(
    [...OFFLINE, ...codex, "debug", "prompt-input", "hello"],
    await synced("codex"),
  );
  expect([...SHOWN, "hidden"].filter((id) => prompt.includes(`/${id}/SKILL.md`))).toEqual(SHOWN);
});

async function openClawSkills(host, settingsFor) {
  const { base, cwd, env } = await synced(host);
  const settings = { update: { checkOnStart: false }, ...settingsFor(cwd) };
  writeFiles(base, { ".home/.openclaw/openclaw.json": settings });
  const list = ["env", `PATH=${openClawPath}`, "CI=true", "openclaw", "skills", "list", "--json"];
  const { skills } = JSON.parse(await outputOf([...OFFLINE, ...list], { cwd, env }));
  return Object.fromEntries(skills.map((skill) => [skill.name, skill]));
}

test("OpenClaw reads each skill's gates, and finds its key under its original name", async () => {
  const skills = await openClawSkills("openclaw", (workspace) => ({
    agents: { defaults: { workspace } },
    skills: { entries: { "Tea Timer": { apiKey: "invented" } } },
  }));
  expect(skills).toMatchObject({
    tea: { description: "Brews tea: green", eligible: true, primaryEnv: "TEA_KEY" },
    pot: { eligible: false, missing: { bins: ["no-such-pot"] } },
    plain: { modelVisible: true },
    hidden: { eligible: true, modelVisible: false },
  });
});

test("OpenClaw loads the skills of an Agent Plugins folder", async () => {
  const skills = await openClawSkills("agent-plugin", (to) => ({
    plugins: { load: { paths: [join(to, "plugins/sc")] } },
  }));
  expect([...SHOWN, "hidden"].filter((id) => id in skills)).toEqual(SHOWN);
});
