import { isObject } from "./json.js";
import { ScError } from "./sc-error.js";

const KINDS = {
  "a string": (value: unknown) => typeof value === "string",
  "an object": isObject,
  "an array": Array.isArray,
  "a function": (value: unknown) => typeof value === "function",
};

/** Throws a coded error unless an argument of a public function is of the right kind. */
export function expectArgument(name: string, value: unknown, kind: keyof typeof KINDS): void {
  if (KINDS[kind](value)) return;
  const given = value === null ? "null" : Array.isArray(value) ? "an array" : typeof value;
  throw new ScError("usage/invalid-argument", `"${name}" must be ${kind}, not ${given}.`);
}
