import type { Context, Script } from "node:vm";
import { loadBuiltIn } from "../load-built-in.js";

const DEADLINE_MS = 1000;

let runner: { script: Script; context: Context } | undefined;
let isRunning = false;

/**
 * Runs a check, and stops it if it takes too long. Only `node:vm` can interrupt a regular
 * expression; the script is this one fixed call. Checks inside a check share its deadline.
 */
export function withinDeadline<Value>(check: () => Value): Value {
  if (isRunning) return check();
  if (!runner) {
    const vm = loadBuiltIn("node:vm");
    runner = { script: new vm.Script("check()"), context: vm.createContext() };
  }
  runner.context.check = check;
  isRunning = true;
  try {
    return runner.script.runInContext(runner.context, { timeout: DEADLINE_MS });
  } finally {
    isRunning = false;
    runner.context.check = undefined;
  }
}

export function isTimeout(error: unknown): boolean {
  return (error as NodeJS.ErrnoException | undefined)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
}

/** The reason why a check threw, worded to follow the name of what was checked. */
export function whyUnchecked(error: unknown): string {
  if (isTimeout(error)) {
    return `could not be checked within ${DEADLINE_MS} ms: a pattern or other rule of the schema is too slow for this value`;
  }
  return error instanceof RangeError
    ? "could not be checked: the value is too large or nested too deep"
    : "could not be checked: the value holds something that is not JSON";
}
