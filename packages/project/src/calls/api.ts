import type { CallResult } from "@sc/core/lite";
import type { ReadState } from "../settings/project-state.js";
import type { ExecOptions } from "./exec-command.js";

export type { ExecOptions };

export interface ExecApi {
  /** Runs a command with a skill's packages, keys and grant, on this process's own input and output. */
  exec(skill: string, argv: readonly string[], options?: ExecOptions): Promise<CallResult>;
}

export function execApi(read: ReadState): ExecApi {
  return {
    exec: async (...args) => (await import("./exec-command.js")).execCommand(read(), ...args),
  };
}
