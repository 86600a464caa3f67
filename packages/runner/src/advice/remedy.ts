import { shellQuote, shortName } from "@sc/core/lite";
import type { PlanSource } from "../launch/plan.js";

/** An sc command about the plan's skill, such as `sc env set tea TEA_KEY`, ready to be typed. */
export function remedy(source: PlanSource, command: string, ...args: readonly string[]): string {
  return shellQuote([
    ...source.scCommand,
    ...command.split(" "),
    shortName(source.plugin),
    ...args,
  ]);
}
