import { shellQuote, shortName } from "@sc/core/lite";
import type { Plan, PlanSource } from "../launch/plan.js";

/** An sc command about the plan's skill, such as `sc env set tea TEA_KEY`, ready to be typed. */
export function remedy(source: PlanSource, command: string, ...args: readonly string[]): string {
  return shellQuote([
    ...source.scCommand,
    ...command.split(" "),
    shortName(source.plugin),
    ...args,
  ]);
}

/** The `sc allow` line that adds `flags`, such as `--network example.org`, to what a plan is granted. */
export function allowLine({ source, confinement }: Plan, flags: readonly string[]): string {
  const granted = (["network", "read", "write"] as const).flatMap((kind) =>
    (confinement?.[kind] ?? []).flatMap((value) => [`--${kind}`, value]),
  );
  return remedy(source, "allow", ...flags, ...granted);
}
