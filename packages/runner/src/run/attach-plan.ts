import { once } from "node:events";
import { type CallResult, callFailure } from "@sc/core/lite";
import { spawnTree } from "@sc/core/system";
import type { Plan } from "../launch/plan.js";

/** Runs a plan on this process's own input and output, with no limits. */
export async function attachPlan(plan: Plan): Promise<CallResult> {
  if (plan.confinement) return callFailure("confinement/unavailable", "This build can't confine.");
  const { child } = spawnTree(plan.argv, { cwd: plan.cwd, env: plan.env, stdio: "inherit" });
  const [exitCode] = await once(child, "close");
  return { ok: exitCode === 0, output: "", exitCode: exitCode ?? 1 };
}
