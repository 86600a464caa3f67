// Checks of the arguments that several public functions take.
import { expectArgument } from "@sc/core/lite";

export function expectContext(context: unknown): void {
  expectArgument("context", context, { cwd: "a string", env: "an object", passEnv: "an array" });
}

export function expectPlan(plan: unknown): void {
  expectArgument("plan", plan, { argv: "an array of strings", limits: "an object" });
}
