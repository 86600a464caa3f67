import { existsSync } from "node:fs";
import { basename } from "node:path";
import { slugify } from "@sc/core/lite";
import { realPath } from "@sc/core/system";
import { findSkills, type SkillSource } from "../find/sources.js";
import { readIdentity, readName } from "../read-identity.js";
import { rankFolders } from "./precedence.js";
import type { Roots } from "./roots.js";

/** A skill that asks for the entry `skills.entries.<skillKey>`. */
interface Claimant {
  readonly path: string;
  readonly skillKey: string;
}

/** Decides who gets the keys of an entry, since any skill can declare any name. */
export class EntryOwners {
  readonly #roots: Roots;
  readonly #sources: readonly SkillSource[];
  readonly #cwd: string;
  #picked: Claimant[] | undefined;
  #neighbours: Claimant[] | undefined;

  /** `sources` are those that the skills in question were loaded from. */
  constructor(roots: Roots, sources: readonly SkillSource[], cwd: string) {
    this.#roots = roots;
    this.#sources = sources;
    this.#cwd = cwd;
  }

  /** Why the skill does not get its entry's keys; nothing if it does. */
  refusalFor({ path, skillKey }: Claimant): string | undefined {
    const own = path && realPath(path);
    const pathsIn = (claimants: readonly Claimant[]) =>
      claimants.filter((claimant) => claimant.skillKey === skillKey).map(({ path }) => path);

    this.#picked ??= this.#findPicked();
    const picked = pathsIn(this.#picked);
    if (picked.includes(own)) return undefined;
    if (picked.length > 0) return `OpenClaw gives it to the skill at ${picked[0]}`;

    // OpenClaw has no such skill. Among several of ours, only a folder of that name can be meant.
    this.#neighbours ??= this.#findNeighbours();
    const rivals = pathsIn(this.#neighbours).filter((rival) => rival !== own);
    const isNamedSo = (folder: string) => slugify(basename(folder)) === slugify(skillKey);
    const rival = isNamedSo(own) ? rivals.find(isNamedSo) : rivals[0];
    return rival && `the skill at ${rival} has the same name`;
  }

  #findPicked(): Claimant[] {
    const { own } = this.#roots;
    const byName = new Map<string, Claimant>();
    const ranked = rankFolders(this.#find(own.filter(existsSync)), { ...this.#roots, all: own });
    for (const { name, skillKey, folder, isPassedOver } of ranked) {
      if (!isPassedOver && !byName.has(name)) byName.set(name, { path: folder.realPath, skillKey });
    }
    return [...byName.values()];
  }

  #findNeighbours(): Claimant[] {
    return [...this.#find(this.#sources).values()].flatMap(([folder]) =>
      folder ? { path: folder.realPath, skillKey: readIdentity(folder).skillKey } : [],
    );
  }

  #find(sources: readonly SkillSource[]) {
    return findSkills(sources, { cwd: this.#cwd, nameOf: readName, diagnostics: [] });
  }
}
