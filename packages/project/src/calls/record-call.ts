import type { CallResult } from "@sc/core/lite";
import type { CallSubject } from "@sc/registry";
import { logCall } from "../log/call-log.js";
import type { ProjectState } from "../settings/project-state.js";

/** Every call ends here, whichever command made it. */
export function recordCall(
  { environment }: ProjectState,
  caller: string,
  { plugin, tool }: Pick<CallSubject, "plugin" | "tool" | "skill">,
  { ok, error, job }: CallResult,
  startedAt: number,
): void {
  const time = new Date(startedAt).toISOString();
  const outcome = job?.state === "running" ? "running" : ok ? "ok" : (error?.code ?? "call/failed");
  logCall({ time, caller, plugin, tool, outcome, duration: Date.now() - startedAt }, environment);
}
