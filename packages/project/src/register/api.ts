import type { ReadState } from "../settings/project-state.js";
import type { Change, Edited } from "./config-edits.js";
import type { Registration } from "./register.js";
import type { Unregistration } from "./unregister.js";

export type { Change, Edited, Registration, Unregistration };

export interface RegisterApi {
  /** Keeps skills, folders of skills or tools in `sc.json`: all of them, or none if one fails. */
  register(registration: Registration): Promise<Edited>;
  unregister(unregistration: Unregistration): Promise<Edited>;
}

export function registerApi(read: ReadState): RegisterApi {
  return {
    register: async (what) =>
      (await import("./register.js")).register(read({ create: true }), what),
    unregister: async (what) => (await import("./unregister.js")).unregister(read, what),
  };
}
