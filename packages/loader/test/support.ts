import { existsSync } from "node:fs";
import { join } from "node:path";
import { defaultRoots, SkillLoader } from "@sc/loader";
import { tempFolder } from "../../../test/support/folders.js";

export const CONFIG = "home/.openclaw/openclaw.json";
export const WORKSPACE = "home/.openclaw/workspace/skills";

/** Linux, with the working directory, home and `PATH` all inside `root`. */
export function placeIn(root, env = {}) {
  const home = join(root, "home");
  return { cwd: root, home, platform: "linux", env: { PATH: join(root, "bin"), ...env } };
}

export function loaderIn(root, { env = {}, ...options } = {}) {
  return new SkillLoader({ ...placeIn(root, env), ...options });
}

/** The skills of the default roots. */
export async function discoverIn(root) {
  const loader = loaderIn(root);
  const roots = defaultRoots(placeIn(root)).filter(existsSync);
  const loadNamed = (name) => loaderIn(root).loadNamed(name, roots);
  return { ...(await loader.loadAll(roots)), loader, loadNamed };
}

/** The skill `tea` with this `SKILL.md`; `files` are relative to the folder around it. */
export async function loadTea(text, files = {}, options = {}) {
  const root = tempFolder({ "tea/SKILL.md": text, ...files });
  return (await loaderIn(root, options).load("tea")).skill;
}

/** A `SKILL.md` with a name, a description, and these lines from line 4 on. */
export function withKeys(lines) {
  return `---\nname: tea\ndescription: Brews tea.\n${lines}\n---\nPour.\n`;
}

export const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code);
export const idsOf = ({ skills }) => skills.map(({ id }) => id);
