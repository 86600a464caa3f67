// JSON in which an integer past 2^53, such as a long id, is a bigint and keeps every digit.
import { loadLosslessJson } from "#libraries";
import { isObject } from "./json.js";

/** Like `JSON.parse`, but an integer that a number would round becomes a bigint. */
export function parseExactJson(text: string): unknown {
  const value: unknown = JSON.parse(text);
  if (!/\d{16}/.test(text)) return value;
  const { isInteger, parse } = loadLosslessJson();
  return parse(text, null, {
    parseNumber: (digits) =>
      isInteger(digits) && !Number.isSafeInteger(Number(digits)) ? BigInt(digits) : Number(digits),
    onDuplicateKey: ({ newValue }) => newValue,
  });
}

/** Like `JSON.stringify`, but a bigint is written as a number. Empty for `undefined`. */
export function stringifyExactJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, null, indent) ?? "";
  } catch (error) {
    if (!(error instanceof TypeError && /BigInt/.test(error.message))) throw error;
    return loadLosslessJson().stringify(value, null, indent) ?? "";
  }
}

/** `value` with each bigint rounded to a number, for code that knows only plain JSON. */
export function withRoundedIntegers(value: unknown): unknown {
  if (typeof value === "bigint") return Number(value);
  if (Array.isArray(value)) return value.map(withRoundedIntegers);
  if (!isObject(value) || !hasBigInt(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, withRoundedIntegers(item)]),
  );
}

function hasBigInt(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return typeof value === "bigint";
  return Object.values(value).some(hasBigInt);
}
