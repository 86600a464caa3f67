import { compareText, slugify, stableHash } from "@sc/core/lite";
import { mergeCopies } from "./merge-copies.js";
import type { SkillFolder } from "./skill-folder.js";

const MAX_LENGTH = 64;
export const SLUG = /^(?!.{65})[a-z0-9]+(?:-[a-z0-9]+)*$/;

/** Gives the name that a folder's skill declares. It reads the file, so it is a last resort. */
export type NameReader = (folder: SkillFolder) => string | undefined;

/** The id of a skill that is alone under its root. */
export function plainId(folder: SkillFolder, nameOf: NameReader): string {
  if (SLUG.test(folder.name)) return folder.name;
  return (
    slugify(folder.name) ||
    slugify(nameOf(folder) ?? "") ||
    `skill-${stableHash(folder.name.normalize())}`
  );
}

/** The skills of one root by id. Equal ids are told apart; the order of `folders` has no effect. */
export function assignIds(
  folders: readonly SkillFolder[],
  nameOf: NameReader,
): Map<string, SkillFolder> {
  const byId = new Map<string, SkillFolder>();
  const clashes = new Map<string, SkillFolder[]>();
  for (const folder of folders) {
    const id = plainId(folder, nameOf);
    const first = byId.get(id);
    if (first === undefined) byId.set(id, folder);
    else if (clashes.has(id)) clashes.get(id)?.push(folder);
    else clashes.set(id, [first, folder]);
  }
  for (const id of clashes.keys()) byId.delete(id);

  const renamed = new Map<string, [string, SkillFolder][]>();
  for (const [id, group] of [...clashes].sort(([a], [b]) => compareText(a, b))) {
    const claims: [string, SkillFolder][] = [];
    renamed.set(id, claims);
    const isFree = (option: string) => !byId.has(option) && (option === id || !clashes.has(option));
    for (const { folder, options } of optionsOf(id, group)) {
      const option = options.find((option) => isFree(shorten(option)));
      let chosen = option && shorten(option);
      for (let attempt = 0; chosen === undefined || !isFree(chosen); attempt++) {
        chosen = withHash(options.at(-1) ?? id, `${folder.parents}${folder.name}/${attempt}`);
      }
      byId.set(chosen, folder);
      claims.push([chosen, folder]);
    }
  }
  for (const [id, claims] of renamed) mergeCopies(id, claims, byId);
  return byId;
}

/**
 * The candidate ids for each folder of `group`, best first: prefixed by one parent folder that no
 * other has, then by all its parents.
 */
function optionsOf(id: string, group: SkillFolder[]): { folder: SkillFolder; options: string[] }[] {
  const members = group
    .sort(
      (a, b) =>
        Number(b.name === id) - Number(a.name === id) ||
        compareText(a.parents + a.name, b.parents + b.name),
    )
    .map((folder) => ({ folder, parents: folder.parents.split("/").map(slugify).reverse() }));
  const counts = new Map<string, number>();
  for (const { parents } of members) {
    for (const key of parents.map((parent, level) => `${level}/${parent}`)) {
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  return members.map(({ folder, parents }) => {
    const distinct = parents.filter((name, level) => name && counts.get(`${level}/${name}`) === 1);
    const all = parents.filter(Boolean).reverse().join("-");
    const options = [...distinct, all].map((prefix) => (prefix ? `${prefix}-${id}` : id));
    return { folder, options };
  });
}

function shorten(id: string): string {
  return id.length > MAX_LENGTH ? withHash(id, id) : id;
}

function withHash(id: string, source: string): string {
  const hash = stableHash(source);
  return `${id.slice(0, MAX_LENGTH - hash.length - 1).replace(/-$/, "")}-${hash}`;
}
