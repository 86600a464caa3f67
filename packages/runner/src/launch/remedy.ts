import { shellQuote } from "@sc/core/lite";
import type { Plan, PlanSource } from "./plan.js";

/** An sc command about the plan's skill, such as `sc env set tea TEA_KEY`, ready to be typed. */
export function remedy(
  { naming }: PlanSource,
  command: string,
  ...args: readonly string[]
): string {
  const flags = command === "allow" ? naming.allowFlags : naming.flags;
  return shellQuote(["sc", ...command.split(" "), naming.skill, ...args, ...flags]);
}

/** The `sc allow` line that adds `flags`, such as `--network example.org`, to a plan's grant. */
export function allowLine({ source }: Plan, flags: readonly string[]): string {
  return remedy(source, "allow", ...flags);
}
