import type { CallResult } from "@sc/core/lite";
import { adviseOnHosts } from "../advice/withheld-hosts.js";
import { adviseOnPaths } from "../advice/withheld-paths.js";
import { openSandbox, type Sandbox } from "../confine/sandbox.js";
import type { ConfinedPlan } from "../launch/plan.js";

/** Only the end of the output is searched for the cause of a failure. */
const SCANNED_CHARACTERS = 8000;

/** Calls `run` with a sandbox for the plan, and closes that afterwards. */
export async function inSandbox(
  plan: ConfinedPlan,
  waitsForAll: boolean,
  run: (sandbox: Sandbox) => Promise<CallResult>,
): Promise<CallResult> {
  const sandbox = await openSandbox(plan, waitsForAll);
  if ("refusal" in sandbox) return sandbox.refusal;
  try {
    return await run(sandbox);
  } finally {
    sandbox.close();
  }
}

/** What the sandbox withheld from a script that printed these texts, with the lines that grant it. */
export function adviseOnConfinement(
  plan: ConfinedPlan,
  sandbox: Sandbox,
  texts: readonly string[],
): string[] {
  const printed = texts.map((text) => text.slice(-SCANNED_CHARACTERS)).join("\n");
  const { refused = [], failures = [] } = sandbox.gate ?? {};
  return [
    ...adviseOnHosts(plan, [...refused], printed),
    ...[...failures].map((cause) => `A connection to a granted host failed: ${cause}`),
    ...adviseOnPaths(plan, sandbox, printed),
  ];
}
