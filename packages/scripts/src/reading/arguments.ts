import type { Argument } from "@sc/core/scripts";
import { GAP } from "./help-text.js";

/** A default as a caller would give it, or `undefined` where no caller could. */
export function fitDefault(value: unknown, type: Argument["type"], isList: boolean): unknown {
  if (isList) {
    const items = (Array.isArray(value) ? value : [value]).map((x) => fitDefault(x, type, false));
    return items.includes(undefined) ? undefined : items;
  }
  if (type === "boolean") return typeof value === "boolean" ? value : undefined;
  if (typeof value !== "number" && (typeof value !== "string" || value.includes(GAP))) {
    return undefined;
  }
  if (type === "string") return String(value);
  const number = String(value).trim() ? Number(value) : Number.NaN;
  return (type === "integer" ? Number.isSafeInteger : Number.isFinite)(number) ? number : undefined;
}

/** A lone `--no-milk` as the switch `milk`, which is on until it is turned off. */
export function asOffSwitch(argument: Argument, name: string, negation: string): Argument {
  const help = argument.help && `If false: ${argument.help}`;
  return { ...argument, name, flags: [negation], negation, help, default: true };
}

/** The flag that says most: the first long one. */
export function longestFlag(flags: readonly string[]): string {
  return flags.find((flag) => flag.startsWith("--")) ?? flags[0] ?? "";
}

/** Whether a flag of this name nearly always stands alone. */
export function isUsualSwitch(flag: string): boolean {
  return /^--(?:json|verbose|force|all|yes|confirm|quiet|dry[-_]?run|raw|plain|pretty|recursive|debug|no-.*)$/i.test(
    flag,
  );
}
