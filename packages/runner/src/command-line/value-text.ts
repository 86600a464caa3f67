import type { JsonObject } from "@sc/core/lite";

/** A value as one word: text as it is, a number with no exponent, anything else as JSON. */
export function valueText(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value === "bigint") return String(value);
  const json = JSON.stringify(value);
  return typeof value === "number" && json.includes("e")
    ? value.toLocaleString("en-US", { useGrouping: false, maximumSignificantDigits: 21 })
    : json;
}

/** An argument's value. Null counts as not given, and so does what every object inherits. */
export function givenValue(args: JsonObject, name: string): unknown {
  return Object.hasOwn(args, name) ? (args[name] ?? undefined) : undefined;
}

export function listOf(value: unknown): unknown[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}
