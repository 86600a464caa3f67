import { MAX_LENGTH } from "../reading/budget.js";
import { GAP } from "../reading/help-text.js";
import {
  isPrimitive,
  truthOf,
  UNKNOWN,
  Unknown,
  type Value,
  WORD,
  WORD_AS_NUMBER,
} from "./values.js";

const ARITHMETIC = new Map<string, (left: number, right: number) => Value>([
  ["+", (left, right) => left + right],
  ["-", (left, right) => left - right],
  ["*", (left, right) => left * right],
  ["/", (left, right) => left / right],
  ["**", (left, right) => left ** right],
  ["<", (left, right) => left < right],
  [">", (left, right) => left > right],
]);

/** Whether it is a primitive, and known in full. */
export function isExact(value: Value): value is undefined | null | boolean | number | string {
  return typeof value === "string" ? !value.includes(GAP) : isPrimitive(value);
}

export function toText(value: Value): string {
  return isPrimitive(value) ? String(value) : GAP;
}

export function applyUnary(operator: string, value: Value): Value {
  if (operator === "void") return undefined;
  if (operator === "+" && value === WORD) return WORD_AS_NUMBER;
  if (operator === "-" && typeof value === "number") return 0 - value;
  return operator === "!" && truthOf(value) !== undefined ? !value : UNKNOWN;
}

export function applyBinary(operator: string, left: Value, right: Value): Value {
  if (/^[=!]==?$/.test(operator)) {
    const isVague = (value: Value) =>
      value instanceof Unknown || (typeof value === "string" && !isExact(value));
    if (isVague(left) || isVague(right)) return UNKNOWN;
    const isEqual = operator.length === 3 ? left === right : (left ?? null) === (right ?? null);
    return isEqual === operator.startsWith("=");
  }
  if (typeof left === "number" && typeof right === "number") {
    return ARITHMETIC.get(operator)?.(left, right) ?? UNKNOWN;
  }
  if (operator !== "+" || (typeof left !== "string" && typeof right !== "string")) return UNKNOWN;
  const text = toText(left) + toText(right);
  return text.length > MAX_LENGTH ? GAP : text;
}
