import { MAX_LENGTH } from "../reading/budget.js";
import { GAP } from "../reading/help-text.js";
import { call } from "./calls.js";
import { isExact, toText } from "./operators.js";
import type { Run } from "./run.js";
import {
  isNative,
  ObjectValue,
  truthOf,
  UNKNOWN,
  Unknown,
  type Value,
  WORD,
  WORD_AS_INTEGER,
  WORD_AS_NUMBER,
} from "./values.js";

const MUTATORS = new Set(["push", "pop", "shift", "unshift", "splice", "fill"]);

/** The global functions that scripts use to spell out their arguments. */
export function callBuiltin(name: string, args: readonly Value[]): Value {
  const [first] = args;
  const properties = first instanceof ObjectValue && !first.native ? first.properties : undefined;
  switch (name.replace(/^Number\./, "")) {
    case "parseInt":
      return first === WORD && (args[1] === undefined || args[1] === 10 || Array.isArray(args[1]))
        ? WORD_AS_INTEGER
        : UNKNOWN;
    case "parseFloat":
    case "Number":
      return first === WORD ? WORD_AS_NUMBER : UNKNOWN;
    case "Math.min":
    case "Math.max":
      return args.find((one) => one === WORD_AS_INTEGER || one === WORD_AS_NUMBER) ?? UNKNOWN;
    case "String":
      return toText(first);
    case "Object.freeze":
      return first;
    case "Object.keys":
      return properties ? [...properties.keys()] : UNKNOWN;
    case "Object.values":
      return properties ? [...properties.values()] : UNKNOWN;
    case "Object.entries":
      return properties ? [...properties] : UNKNOWN;
    default:
      return UNKNOWN;
  }
}

export function callMethod(
  owner: string | Value[],
  name: string,
  args: readonly Value[],
  run: Run,
) {
  if (typeof owner !== "string") return callArrayMethod(owner, name, args, run);
  if (name === "trim") return owner.trim();
  if (name === "toLowerCase") return owner.toLowerCase();
  if (name === "toUpperCase") return owner.toUpperCase();
  const [separator] = args;
  const isKnown = isExact(owner) && typeof separator === "string" && args.length === 1;
  return name === "split" && isKnown ? owner.split(separator) : UNKNOWN;
}

function callArrayMethod(items: Value[], name: string, args: readonly Value[], run: Run): Value {
  const [first] = args;
  const map = () => [...items].map((item, index) => call(first, [item, index], undefined, run));
  if (name === "push" && (run.undecided === 0 || args.every(isNative))) {
    for (const item of args) items.push(item);
    return items.length;
  }
  if (MUTATORS.has(name)) run.invalidated.add(items);
  switch (name) {
    case "forEach":
    case "map":
      return map();
    case "filter": {
      const kept = map().map(truthOf);
      return kept.includes(undefined) ? UNKNOWN : items.filter((_, index) => kept[index]);
    }
    case "concat": {
      const isVague = args.some((one) => one instanceof Unknown && !one.name.startsWith("<"));
      return isVague ? UNKNOWN : [items, ...args].flat();
    }
    case "join": {
      const separator = first === undefined ? "," : toText(first);
      const parts = items.map(toText);
      const length = parts.reduce((sum, part) => sum + part.length + separator.length, 0);
      return length > MAX_LENGTH ? GAP : parts.join(separator);
    }
    case "includes":
      return isExact(first) && items.every(isExact) ? items.includes(first) : UNKNOWN;
    default:
      return UNKNOWN;
  }
}
