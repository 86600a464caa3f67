import type { Shape } from "./keywords.js";
import { unicodePattern } from "./unicode-pattern.js";

const TYPE_NAMES = new Map(
  [
    "string str text",
    "integer int long",
    "number float double",
    "boolean bool",
    "array list",
    "object dict map",
    "null none",
  ].flatMap((line) => line.split(" ").map((name, _, [type]) => [name, type])),
);

/** What each shape asks for, to end the sentence "It must be …". */
export const EXPECTED: Record<Shape, string> = {
  schema: "a schema",
  schemas: "a list of one or more schemas",
  items: "a schema",
  map: "an object of schemas",
  dependencies: "an object of lists of names",
  type: "string, integer, number, boolean, array, object or null, or a list of those",
  names: "a list of distinct names",
  list: "a list",
  text: "text",
  pattern: "an ECMAScript regular expression",
  number: "a number",
  count: "a whole number, 0 or more",
  flag: "true or false",
};

/** For a shape that holds no schema: `value` if it is sound, else what it plainly means, if any. */
export function repairValue(shape: Shape, value: unknown): unknown {
  switch (shape) {
    case "type":
      return repairType(value);
    case "names":
      return repairNames(value);
    case "list":
      return Array.isArray(value) ? value : undefined;
    case "text":
      return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
    case "pattern":
      return typeof value === "string" && unicodePattern(value) !== undefined ? value : undefined;
    case "flag":
      return [true, false].find((flag) => value === flag || value === String(flag));
    default: {
      const number = typeof value === "string" && value.trim() ? Number(value) : value;
      if (typeof number !== "number" || !Number.isFinite(number)) return undefined;
      return shape === "number" || (Number.isInteger(number) && number >= 0) ? number : undefined;
    }
  }
}

/** Reads `str`, `Boolean`, `string[]`, `string | null` and YAML's bare `null` too. */
export function repairType(value: unknown): unknown {
  if (typeof value === "string" && TYPE_NAMES.get(value) === value) return value;
  const given: unknown[] = typeof value === "string" ? value.split("|") : [value].flat();
  const types = [...new Set(given.map(typeNamed))];
  if (value === null || types.length === 0 || types.includes(undefined)) return undefined;
  if (Array.isArray(value)) return sameList(value, types);
  return types.length === 1 ? types[0] : types;
}

function typeNamed(name: unknown): string | undefined {
  if (typeof name !== "string") return name === null ? "null" : undefined;
  const lower = name.trim().toLowerCase();
  return /^\w+\[\]$/.test(lower) ? "array" : TYPE_NAMES.get(lower);
}

function repairNames(value: unknown): unknown {
  if (typeof value === "string") return [value];
  if (!Array.isArray(value)) return undefined;
  const names = value.map((name) => repairValue("text", name)).filter((name) => name !== undefined);
  return sameList(value, [...new Set(names)]);
}

/**
 * Returns `before` if `after` has the same items, because callers detect a repair by object
 * identity.
 */
export function sameList(before: readonly unknown[], after: readonly unknown[]) {
  const isSame = before.length === after.length && after.every((item, i) => item === before[i]);
  return isSame ? before : after;
}
