import { parseExactJson } from "../exact-json.js";
import type { JsonObject } from "../json.js";
import { type Checker, rulesForItem, rulesForKey } from "./checker.js";
import type { Problem } from "./find-problems.js";
import type { Rule } from "./link-schema.js";

const ROUNDED = `is past ±${Number.MAX_SAFE_INTEGER}, where a JSON number loses its last digits. Give its digits as text.`;

type Path = Problem["path"];

/**
 * Validation works on rounded numbers. This puts each long integer of `given` back into `decoded`,
 * as a bigint. One that was rounded before it came is a problem: it would reach the tool as the id
 * of something else. A `number` is taken to be approximate.
 */
export function restoreDigits(
  checker: Checker,
  decoded: JsonObject,
  given: JsonObject,
): { value: JsonObject; problems: Problem[] } {
  const problems: Problem[] = [];

  function restore(rules: readonly Rule[], value: unknown, sent: unknown, path: Path): unknown {
    const isLong = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
    if (!isLong && (typeof value !== "object" || value === null)) return value;
    const exact = typeof sent === "string" ? parseExactJson(sent) : sent;
    if (isLong) {
      const types = checker.typesOf(rules) ?? [];
      if (types.includes("number") && !types.includes("integer")) return value;
      if (typeof exact === "bigint") return exact;
      const mustBeExact = types.includes("integer") && !types.includes("number");
      if (mustBeExact && sent !== undefined) problems.push({ path, text: ROUNDED });
      return value;
    }
    const parts = partsFor(checker, rules, value);
    const inner = (step: string | number, rules: readonly Rule[], item: unknown) =>
      restore(rules, item, (exact as JsonObject | undefined)?.[step], [...path, step]);
    if (Array.isArray(value)) {
      return value.map((item, index) => inner(index, rulesForItem(parts, index), item));
    }
    const entries = Object.entries(value as JsonObject);
    return Object.fromEntries(
      entries.map(([key, item]) => [key, inner(key, rulesForKey(parts, key), item)]),
    );
  }

  const value = hasLongNumber(decoded)
    ? restore([checker.linked.root], decoded, given, [])
    : decoded;
  return { value: value as JsonObject, problems };
}

/** The rules that apply to `value`, with those of the branch that it takes in each union. */
function partsFor(checker: Checker, rules: readonly Rule[], value: unknown): Rule[] {
  const parts = new Set(checker.partsOf(rules));
  for (const { anyOf, oneOf } of parts) {
    const branch = (anyOf ?? oneOf)?.find((each) => checker.accepts(each, value));
    for (const part of branch ? checker.partsOf([branch]) : []) parts.add(part);
  }
  return [...parts];
}

function hasLongNumber(value: unknown): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === "object" && value !== null && Object.values(value).some(hasLongNumber);
}
