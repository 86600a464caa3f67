import { existsSync, lstatSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Diagnostic, ScError, slugify } from "@sc/core/lite";
import { assignIds, type NameReader, plainId, SLUG } from "./assign-ids.js";
import { holdsSkill } from "./links.js";
import { DEPENDENCY_FOLDERS, isSkillFile, type SkillFolder } from "./skill-folder.js";
import { walk } from "./walk.js";

/** A root to search, or exactly one skill: its folder or file, and the id to give it. */
export type SkillSource = string | { readonly skill: string; readonly id?: string };

/** For each id, the folders that claim it, in order of precedence. */
export type Claims = Map<string, SkillFolder[]>;

interface Search {
  readonly cwd: string;
  readonly nameOf: NameReader;
  readonly diagnostics: Diagnostic[];
  /**
   * The only id that the caller wants. The search of a root stops at a skill folder with this name.
   */
  readonly only?: string;
}

/** Finds the skills of `sources`. An earlier source takes precedence. */
export function findSkills(sources: readonly SkillSource[], search: Search): Claims {
  const claims: Claims = new Map();
  const seen = sources.length > 1 ? new Set<string>() : undefined;
  for (const source of sources) {
    findInSource(source, search).forEach((folder, id) => {
      if (seen?.has(folder.realPath)) return;
      seen?.add(folder.realPath);
      const earlier = claims.get(id);
      if (earlier) earlier.push(folder);
      else claims.set(id, [folder]);
    });
  }
  return claims;
}

function findInSource(source: SkillSource, search: Search): Map<string, SkillFolder> {
  const { cwd, nameOf, diagnostics } = search;
  const path = resolve(cwd, pathOf(source));
  try {
    const isFolder = statSync(path).isDirectory();
    if (typeof source === "string" && isFolder) {
      return findDirectly(path, search) ?? assignIds(walk(path, diagnostics), nameOf);
    }
    const folder = findOne(path, isFolder, search);
    if (folder === undefined) return new Map();
    const pinned = typeof source === "string" ? "" : slugify(source.id ?? "");
    return new Map([[pinned || plainId(folder, nameOf), folder]]);
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (syscall === undefined) throw error;
    diagnostics.push({
      severity: "error",
      code: "loader/missing-root",
      message: code === "ENOENT" ? "There is no such folder." : `It can't be read (${code}).`,
      hint: "Check the path.",
      file: path,
    });
    return new Map();
  }
}

/** A folder directly in a root keeps its name as its id, whatever else the root holds. */
function findDirectly(root: string, search: Search): Map<string, SkillFolder> | undefined {
  const { only: id, diagnostics } = search;
  if (id === undefined || !SLUG.test(id) || DEPENDENCY_FOLDERS.has(id)) return undefined;
  const path = join(root, id);
  const isSkill = lstatSync(path, { throwIfNoEntry: false })?.isDirectory() && holdsSkill(path);
  if (!isSkill) return undefined;
  // The listing gives the name's true case. A skill file or an agent's folder there may take the id.
  const names = readdirSync(root);
  const isPlain = names.includes(id) && !names.some((name) => mayTakeId(root, name));
  const [folder] = isPlain ? walk(path, diagnostics) : [];
  return folder && new Map([[id, folder]]);
}

function mayTakeId(root: string, name: string): boolean {
  return isSkillFile(name) || (name.startsWith(".") && existsSync(join(root, name, "skills")));
}

/** The folder or file that a source names. */
export function pathOf(source: SkillSource): string {
  const path = typeof source === "string" ? source : source?.skill;
  const id = typeof source === "string" ? "" : (source?.id ?? "");
  if (typeof path === "string" && typeof id === "string") return path;
  const message = "Say where the skills are: a folder's path as a string, or {skill: path}.";
  throw new ScError("loader/invalid-source", message);
}

function findOne(path: string, isFolder: boolean, search: Search): SkillFolder | undefined {
  if (!isFolder && /\.md$/i.test(path))
    return walk(dirname(path), search.diagnostics, basename(path))[0];
  const entries = isFolder ? readdirSync(path, { withFileTypes: true }) : [];
  if (entries.some((entry) => isSkillFile(entry.name) && !entry.isDirectory())) {
    return walk(path, search.diagnostics)[0];
  }
  search.diagnostics.push({
    severity: "error",
    code: "loader/no-skill-file",
    message: isFolder ? "This folder has no SKILL.md." : "This is neither a folder nor Markdown.",
    hint: "Give a skill's own folder, or its SKILL.md.",
    file: path,
  });
  return undefined;
}
