import { mkdirSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { didYouMean, listSome, ScError, slugify, stableHash } from "@sc/core/lite";
import type { SkillLoader } from "@sc/loader";
import type { OpenSource } from "./open-source.js";
import { isUnder, type Tree } from "./tree.js";

/** A skill that a source holds. */
export interface OfferedSkill {
  /** The id that it would get. */
  readonly id: string;
  /** Its folder inside the source, with `/`. Empty for the top. */
  readonly path: string;
  readonly description: string;
}

const SKILL_FILE = /(?:^|\/)skills?\.md$/i;
const INSTALLED = /(?:^|\/)(?:node_modules|\.?venv|site-packages)\//;
/** Folder names that say nothing about the skill in them. */
const GENERIC = /^(?:skills?|src|main|dist|agent|plugin|openclaw|claude)$/;

export const isSkillFile = (path: string): boolean => SKILL_FILE.test(path);

export function holdsSkill({ entries }: Tree, folder: string): boolean {
  return [...entries.keys()].some((path) => isSkillFile(path) && folderOf(path) === folder);
}

/** The skills at or under one folder of a source. It reads no more skill files than it must. */
export class SourceSkills {
  readonly #opened: OpenSource;
  readonly #loader: SkillLoader;
  /** Each skill's file, by its folder. */
  readonly #files = new Map<string, string>();

  constructor(opened: OpenSource, loader: SkillLoader) {
    const { tree, source } = opened;
    this.#opened = opened;
    this.#loader = loader;
    // A pasted link may name a file of the skill.
    const top = tree.entries.has(source.path) ? folderOf(source.path) : source.path;
    // Sorted like this, a folder's SKILL.md comes last and so wins over its skills.md.
    for (const file of [...tree.entries.keys()].filter(isSkillFile).sort().reverse()) {
      if (isUnder(file, top) && !INSTALLED.test(file)) this.#files.set(folderOf(file), file);
    }
  }

  /** The skills that are not inside another, less the copies that are kept for particular agents. */
  async all(): Promise<OfferedSkill[]> {
    const isOutermost = (path: string) => !parentsOf(path).some((above) => this.#files.has(above));
    const skills = await this.#describe([...this.#files.keys()].filter(isOutermost).sort());
    const groups = new Map<string, OfferedSkill[]>();
    for (const skill of skills) groups.set(skill.id, [...(groups.get(skill.id) ?? []), skill]);
    return [...groups.values()].flatMap(withoutCopies);
  }

  /** The skill that a person means by its folder's name, the end of its path, or its declared name. */
  async named(wanted: string): Promise<OfferedSkill> {
    const slug = slugify(wanted);
    const folders = [...this.#files.keys()].sort();
    const byFolder = folders.filter(
      (path) =>
        `/${path}`.endsWith(`/${wanted}`) || (slug && slugify(posix.basename(path)) === slug),
    );
    const exact = byFolder.includes(wanted) ? [wanted] : byFolder;
    const read = await this.#describe(exact.length > 0 ? exact : folders);
    const matches = withoutCopies(exact.length > 0 ? read : read.filter(({ id }) => id === slug));
    const [match] = matches;
    if (!match) {
      const known = read.map(({ id }) => id);
      const message = `The source has no skill "${wanted}".${didYouMean(slug, known)}`;
      throw new ScError("sources/unknown-skill", message, {
        hint: `It has: ${listSome(known, 20)}`,
      });
    }
    if (matches.length > 1) {
      const paths = listSome(
        matches.map(({ path }) => path),
        10,
      );
      throw new ScError("sources/ambiguous-skill", `"${wanted}" can mean ${paths}.`, {
        hint: "Give --skill one of these paths.",
      });
    }
    // A skill keeps the name that it was asked for by.
    const folderName = slugify(posix.basename(match.path));
    return folderName === slug && !GENERIC.test(slug) ? { ...match, id: slug } : match;
  }

  /** The loader reads each skill file by itself, from a temporary folder. */
  async #describe(folders: readonly string[]): Promise<OfferedSkill[]> {
    const { tree, scratch } = this.#opened;
    const texts = await tree.read(folders.map((folder) => this.#files.get(folder) ?? ""));
    const skills: OfferedSkill[] = [];
    for (const [index, path] of folders.entries()) {
      const folderName = posix.basename(path) || tree.name;
      const fallback = slugify(folderName) || `skill-${stableHash(folderName)}`;
      const folder = join(scratch, "offered", fallback);
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, "SKILL.md"), texts[index] ?? "");
      const { name = "", description = "" } = (await this.#loader.load(folder)).skill ?? {};
      skills.push({ id: slugify(name) || fallback, path, description });
    }
    return skills;
  }
}

/** Repositories often repeat a skill under `.claude`, `.agents` and the like. */
function withoutCopies(skills: readonly OfferedSkill[]): OfferedSkill[] {
  const plain = skills.filter(({ path }) => !/(?:^|\/)\./.test(path));
  return plain.length > 0 ? plain : skills.slice(0, 1);
}

function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

function parentsOf(path: string): string[] {
  return path === "" ? [] : [folderOf(path), ...parentsOf(folderOf(path))];
}
