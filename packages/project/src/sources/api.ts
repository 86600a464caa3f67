import type { ReadState } from "../settings/project-state.js";
import type { AddOptions } from "./add.js";
import type { OfferedSkill } from "./choose-skills.js";
import type { SourceChange, SourceChanges, SourceOptions } from "./source-change.js";
import type { UpdateOptions } from "./update.js";

export type { AddOptions, OfferedSkill, SourceChange, SourceChanges, SourceOptions, UpdateOptions };

export interface SourcesApi {
  /** Fetches, vets, places, registers and pins skills from git, an archive or a folder. */
  add(source: string, options?: AddOptions): Promise<SourceChanges>;
  /** Restores the lock's skills, or those named. Each that fails gives an error diagnostic. */
  restore(options?: SourceOptions & Pick<AddOptions, "skills">): Promise<SourceChanges>;
  /** Takes the newest version of added skills; with no names, of all. */
  update(skills?: readonly string[], options?: UpdateOptions): Promise<SourceChanges>;
  /** Deletes added skills. With `force`, the files that the user edited go too. */
  remove(skills: readonly string[], options?: Pick<SourceOptions, "force">): Promise<SourceChanges>;
}

export function sourcesApi(read: ReadState): SourcesApi {
  // Added skills belong to the project, whatever folders were named in place of its own.
  const state = () => ({ ...read({ create: true }), dirs: [] });
  return {
    add: async (source, options = {}) => (await import("./add.js")).add(state(), source, options),
    restore: async (options = {}) => (await import("./restore.js")).restore(state(), options),
    update: async (skills = [], options = {}) =>
      (await import("./update.js")).update(state(), skills, options),
    remove: async (skills = [], options = {}) =>
      (await import("./remove.js")).remove(state(), skills, options),
  };
}
