import { MAX_LENGTH } from "../reading/budget.js";
import { GAP } from "../reading/help-text.js";
import type { Run } from "./run.js";
import { formatPercent } from "./strings.js";
import {
  External,
  FIRST_WORD,
  isCollection,
  isScalar,
  LATER_WORDS,
  sizeOf,
  type Value,
} from "./values.js";

const ARITHMETIC = new Map<string, (left: number, right: number) => number | boolean>([
  ["+", (left, right) => left + right],
  ["-", (left, right) => left - right],
  ["*", (left, right) => left * right],
  ["/", (left, right) => left / right],
  ["//", (left, right) => Math.floor(left / right)],
  ["**", (left, right) => left ** right],
  ["<<", (left, right) => left * 2 ** right],
  ["<", (left, right) => left < right],
  ["<=", (left, right) => left <= right],
  [">", (left, right) => left > right],
  [">=", (left, right) => left >= right],
]);

/** Whether it is a scalar, and known in full. */
export function isExact(value: Value): value is null | boolean | number | string {
  return typeof value === "string" ? !value.includes(GAP) : isScalar(value);
}

/** A number that JSON and JavaScript hold faithfully; else unknown. */
export function exactNumber(value: number): number | undefined {
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : undefined;
}

export function applyOperator(operator: string, left: Value, right: Value, run: Run): Value {
  const size = sizeOf(left) + sizeOf(right);
  if (size > MAX_LENGTH) return undefined;
  run.budget.spendOnText(size);
  switch (operator) {
    case "==":
    case "is":
      return equals(left, right);
    case "!=":
    case "is not":
      return negate(equals(left, right));
    case "in":
      return contains(right, left);
    case "not in":
      return negate(contains(right, left));
  }
  if (typeof left === "number" && typeof right === "number") {
    const result = ARITHMETIC.get(operator)?.(left, right);
    return typeof result === "number" ? exactNumber(result) : result;
  }
  if (operator === "+" && (typeof left === "string" || typeof right === "string")) {
    return (typeof left === "string" ? left : GAP) + (typeof right === "string" ? right : GAP);
  }
  if (operator === "+" && Array.isArray(left) && Array.isArray(right)) return [...left, ...right];
  if (operator === "|" && left instanceof Map && right instanceof Map) {
    return new Map([...left, ...right]);
  }
  if (operator === "%" && typeof left === "string") {
    const values = Array.isArray(right) ? right : [right];
    return formatPercent(left, (key) => {
      if (typeof key === "number") return values[key];
      return right instanceof Map ? right.get(key) : undefined;
    });
  }
  return undefined;
}

export function negate(truth: boolean | undefined): boolean | undefined {
  return truth === undefined ? undefined : !truth;
}

/** `owner[key]`. */
export function itemAt(owner: Value, key: Value): Value {
  if (isArgv(owner)) return key === 1 ? FIRST_WORD : undefined;
  if (owner instanceof Map) return isExact(key) ? owner.get(key) : undefined;
  const isSequence = Array.isArray(owner) || (typeof owner === "string" && isExact(owner));
  return isSequence && typeof key === "number" ? owner.at(key) : undefined;
}

/** `owner[start:end]`, where `null` is a bound left out. */
export function sliceOf(owner: Value, start: Value, end: Value): Value {
  if (isArgv(owner)) return start === 2 && end === null ? LATER_WORDS : undefined;
  const isSequence = Array.isArray(owner) || (typeof owner === "string" && isExact(owner));
  const isBound = (bound: Value) => bound === null || typeof bound === "number";
  if (!isSequence || !isBound(start) || !isBound(end)) return undefined;
  return owner.slice(start ?? 0, end ?? undefined);
}

function isArgv(value: Value): boolean {
  return value instanceof External && value.path === "sys.argv";
}

function equals(left: Value, right: Value): boolean | undefined {
  if (isExact(left) && isExact(right)) return left === right;
  const other = left === null ? right : right === null ? left : undefined;
  return other === undefined || other instanceof External ? undefined : false;
}

function contains(whole: Value, part: Value): boolean | undefined {
  if (!isExact(part)) return undefined;
  if (typeof whole === "string") return isExact(whole) ? whole.includes(String(part)) : undefined;
  if (!isCollection(whole)) return undefined;
  const items = whole instanceof Map ? [...whole.keys()] : whole;
  return items.includes(part) || (items.every(isExact) ? false : undefined);
}
