import { type CallResult, callFailure } from "@sc/core/lite";
import { runLaunch } from "@sc/core/system";
import { advise, adviseOnSuccess } from "../advice/advise.js";
import type { Plan } from "../launch/plan.js";

export interface RunOptions {
  /** Cancels the call. */
  readonly signal?: AbortSignal;
  /** Gets the output as it arrives. */
  readonly onOutput?: (chunk: Buffer, stream: "stdout" | "stderr") => void;
  /** Waits for the processes that the script leaves running, instead of ending them. */
  readonly waitsForAll?: boolean;
}

/** Runs a plan. When the promise resolves, its processes are gone. */
export async function runPlan(plan: Plan, options: RunOptions = {}): Promise<CallResult> {
  if (plan.confinement) return callFailure("confinement/unavailable", "This build can't confine.");
  const launch = { ...plan, advise: (stderr: string) => advise(plan, stderr).join("\n") };
  const result = await runLaunch(launch, { ...plan.limits, signal: options.signal }, options);
  const notes = result.ok ? adviseOnSuccess(plan, result) : [];
  return { ...result, ...(notes.length > 0 && { notes }) };
}
