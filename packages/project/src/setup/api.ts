import type { Diagnosed } from "@sc/core/lite";
import type { ReadState } from "../settings/project-state.js";
import type { PrunedEnvironment } from "./prune.js";
import type { SetupOptions, SkillSetup } from "./set-up.js";
import type { SetupStep } from "./setup-step.js";

export type { PrunedEnvironment, SetupOptions, SetupStep, SkillSetup };

export interface SetupApi {
  /** Installs the skills' packages and programs. A step that fails gives an error diagnostic. */
  setup(skills: readonly string[], options?: SetupOptions): Promise<Diagnosed<SkillSetup[]>>;
  /** Removes the environments that no skill needs, in this project or in any that has used one. */
  pruneEnvironments(options?: { readonly dryRun?: boolean }): Promise<PrunedEnvironment[]>;
}

export function setupApi(read: ReadState): SetupApi {
  return {
    setup: async (skills, options = {}) =>
      (await import("./set-up.js")).setUp(read(), skills, options),
    pruneEnvironments: async (options = {}) => (await import("./prune.js")).prune(read(), options),
  };
}
