import type { Diagnosed } from "@sc/core/lite";
import type { ReadState } from "../settings/project-state.js";
import type { Installation } from "../sync/api.js";
import type { Attention } from "./attention.js";
import type { Status } from "./project-status.js";

export type { Attention, Status };

export interface StatusApi {
  /** Counts of skills, readiness and verdicts, with each grant and target, and what needs attention. */
  status(installation?: Installation): Promise<Diagnosed<Status>>;
}

export function statusApi(read: ReadState): StatusApi {
  return {
    status: async (installation) =>
      (await import("./project-status.js")).projectStatus(read(), installation),
  };
}
