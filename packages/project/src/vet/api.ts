import type { Diagnosed } from "@sc/core/lite";
import type { Reaches, Verdict, Vetting } from "@sc/vet";
import type { ReadState } from "../settings/project-state.js";

export type { Reaches, Verdict, Vetting };

export interface VetApi {
  /**
   * Reads skills for signs of harm, and runs nothing. `skills` are folders, files or ids; by default
   * all of the project's. One that fails to load is still read, and never passes.
   */
  vet(skills?: readonly string[]): Promise<Diagnosed<readonly Vetting[]>>;
}

export function vetApi(read: ReadState): VetApi {
  return { vet: async (skills) => (await import("./vet-named.js")).vetNamed(read(), skills) };
}
