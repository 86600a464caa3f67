import * as z from "zod";
import { ownChoices } from "./keywords.js";
import { NOTHING, type Rule } from "./link-schema.js";

/** The keywords that become a check of Zod's own. */
const BOUNDS: Record<string, Record<string, (limit: number) => z.core.$ZodCheck<never>>> = {
  string: { minLength: z.minLength, maxLength: z.maxLength },
  array: { minItems: z.minLength, maxItems: z.maxLength },
  number: { minimum: z.gte, maximum: z.lte, exclusiveMinimum: z.gt, exclusiveMaximum: z.lt },
};
const NATIVE = new Set([
  ..."source type properties required additionalProperties items".split(" "),
  ...Object.values(BOUNDS).flatMap(Object.keys),
]);

/** Whether Zod's own types and checks can express all of `rule`. */
export function isNative(rule: Rule, keywords: readonly string[]): boolean {
  const choices = ownChoices(rule);
  if (choices?.length && choices.every(isPrimitive)) {
    const fitsType = choices.every((choice) => rule.type?.includes(typeof choice));
    return keywords.length === 1 || (keywords.length === 2 && fitsType);
  }
  if (rule.anyOf) return keywords.length === 1;
  const { type, properties = {}, required = [], additionalProperties = NOTHING } = rule;
  if (!type || !keywords.every((keyword) => NATIVE.has(keyword))) return false;
  // Zod passes over a key called `__proto__`, unless it refuses all unknown keys.
  return (
    additionalProperties === NOTHING &&
    !Object.hasOwn(properties, "__proto__") &&
    required.every((name) => Object.hasOwn(properties, name))
  );
}

export function isPrimitive(value: unknown): value is string | number | boolean | null {
  return typeof value !== "object" || value === null;
}

/** Adds the bounds of the first rule to `type`. The validator checks those of the other rules. */
export function bounded(type: z.ZodType, [rule]: readonly Rule[]): z.ZodType {
  const checks = Object.entries(BOUNDS[type.def.type] ?? {}).flatMap(([keyword, check]) =>
    rule?.[keyword] === undefined ? [] : check(rule[keyword] as number),
  );
  return checks.length > 0 ? type.check(...(checks as z.core.$ZodCheck<unknown>[])) : type;
}
