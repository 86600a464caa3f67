import type { ReadState } from "../settings/project-state.js";
import type { LogEntry } from "./call-log.js";

export type { LogEntry };

export interface LogApi {
  /** The user's past calls, in every project, the oldest first. */
  log(): Promise<LogEntry[]>;
}

export function logApi(read: ReadState): LogApi {
  return { log: async () => (await import("./call-log.js")).readLog(read().environment) };
}
