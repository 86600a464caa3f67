import { isObject, type JsonObject } from "../json.js";
import { type Checker, namesIn, rulesForItem, rulesForKey } from "./checker.js";
import { includesType, typeOf } from "./keywords.js";
import type { Rule } from "./link-schema.js";

/**
 * Undoes what models do to arguments: JSON sent as text where text is not allowed, and null or ""
 * for "not given". Returns a copy, which is still to be validated.
 */
export function decodeValue(
  checker: Checker,
  rules: readonly Rule[],
  given: unknown,
  fillDefaults: boolean,
): unknown {
  if (rules.length === 0) return given;
  const value = typeof given === "string" ? decodeText(checker, rules, given) : given;
  if (typeof value !== "object" || value === null) return value;
  const parts = checker.partsOf(rules);
  let decoded = isObject(value)
    ? decodeObject(checker, parts, value, fillDefaults)
    : (value as unknown[]).map((item, index) =>
        decodeValue(checker, rulesForItem(parts, index), item, fillDefaults),
      );
  for (const { anyOf, oneOf } of parts) {
    const branches = anyOf ?? oneOf;
    if (branches) decoded = decodeUnion(checker, branches, decoded, fillDefaults) as JsonObject;
  }
  return decoded;
}

function decodeText(checker: Checker, rules: readonly Rule[], text: string): unknown {
  const types = checker.typesOf(rules);
  if (!types || types.join() === "string") return text;
  if (types.includes("string") && checker.accepts({ allOf: rules }, text)) return text;
  const parsed = parseJson(/^(True|False)$/.test(text) ? text.toLowerCase() : text);
  // Only the digits of an integer can be restored after they have been rounded.
  const isLong = typeof parsed === "number" && Math.abs(parsed) > Number.MAX_SAFE_INTEGER;
  const isLossy = isLong && !(types.includes("integer") && /^-?\d+$/.test(text.trim()));
  return isLossy || typeof parsed === "string" || !includesType(types, typeOf(parsed))
    ? text
    : parsed;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // It stays text, and validation says what was expected.
    return text;
  }
}

function decodeObject(
  checker: Checker,
  parts: readonly Rule[],
  value: JsonObject,
  fillDefaults: boolean,
): JsonObject {
  const required = new Set(parts.flatMap((part) => part.required ?? []));
  const names = new Set(namesIn(parts));
  const entries = new Map<string, unknown>();
  for (const [key, item] of Object.entries(value)) {
    if (item === undefined) continue;
    const rules = rulesForKey(parts, key);
    const mayBeAbsent = (item === null || item === "") && names.has(key) && !required.has(key);
    if (mayBeAbsent && !checker.accepts({ allOf: rules }, item)) continue;
    entries.set(key, decodeValue(checker, rules, item, fillDefaults));
  }
  for (const key of fillDefaults ? names : []) {
    if (entries.has(key)) continue;
    const rules = rulesForKey(parts, key);
    const fallback = checker.annotationOf(rules, "default");
    if (fallback !== undefined && checker.accepts({ allOf: rules }, fallback)) {
      entries.set(key, structuredClone(fallback));
    }
  }
  return Object.fromEntries(entries);
}

/** A branch that takes the value as it is wins over one that takes it decoded. */
function decodeUnion(
  checker: Checker,
  branches: readonly Rule[],
  value: unknown,
  fillDefaults: boolean,
): unknown {
  const exact = branches.find((branch) => checker.accepts(branch, value));
  if (exact) return fillDefaults ? decodeValue(checker, [exact], value, true) : value;
  const candidates = branchesFor(checker, branches, value);
  for (const branch of candidates) {
    const decoded = decodeValue(checker, [branch], value, fillDefaults);
    if (candidates.length === 1 || checker.accepts(branch, decoded)) return decoded;
  }
  return value;
}

/** The branches that `value` may have been meant for: of its type, and with its tag if it has one. */
export function branchesFor(checker: Checker, branches: readonly Rule[], value: unknown): Rule[] {
  const typed = branches.filter((branch) => {
    const types = checker.typesOf([branch]);
    return !types || includesType(types, typeOf(value));
  });
  if (!isObject(value)) return typed;
  const tagged = typed.filter((branch) =>
    checker.partsOf([branch]).every(({ properties = {} }) =>
      Object.entries(properties).every(([key, rule]) => {
        const isTag = "const" in rule || rule.enum?.length === 1;
        return !isTag || !Object.hasOwn(value, key) || checker.accepts(rule, value[key]);
      }),
    ),
  );
  return tagged.length > 0 ? tagged : typed;
}
