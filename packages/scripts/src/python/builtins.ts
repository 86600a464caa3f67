import { MAX_LENGTH } from "../reading/budget.js";
import { dedent, GAP } from "../reading/help-text.js";
import { attributeOf, itemsOf } from "./classes.js";
import { toDict } from "./evaluate.js";
import { exactNumber, isExact } from "./operators.js";
import { MUTATORS } from "./relevance.js";
import type { Run } from "./run.js";
import { formatBraces } from "./strings.js";
import {
  type Arguments,
  type Dict,
  isCollection,
  isNative,
  sizeOf,
  toText,
  truthOf,
  type Value,
  WORD,
  WORD_AS_INTEGER,
  WORD_AS_NUMBER,
} from "./values.js";

const MAX_RANGE = 1000;
const MUTATOR_NAMES = new Set(MUTATORS.split("|"));

/** The functions of Python and its library that scripts use to spell out their arguments. */
export function callBuiltin(name: string, { positional, named }: Arguments, run: Run): Value {
  const [first, second] = positional;
  switch (name) {
    case "list":
    case "tuple":
      return positional.length === 0 ? [] : itemsOf(first)?.slice();
    case "set":
    case "frozenset":
      return itemsOf(first) && [...new Set(itemsOf(first))];
    case "sorted":
      return sorted(itemsOf(first));
    case "dict":
    case "OrderedDict": {
      const start = first instanceof Map ? first : toDict(positional.length ? itemsOf(first) : []);
      return start && new Map([...start, ...named]);
    }
    case "enumerate": {
      const start = second ?? named.get("start") ?? 0;
      if (typeof start !== "number") return undefined;
      return itemsOf(first)?.map((item, index) => [start + index, item]);
    }
    case "zip": {
      const [left, right] = [itemsOf(first), itemsOf(second)];
      if (!right || positional.length !== 2) return undefined;
      return left?.slice(0, right.length).map((item, index) => [item, right[index]]);
    }
    case "range":
      return range(positional, run);
    case "len":
      return isCollection(first) ? sizeOf(first) : undefined;
    case "str":
      return toText(first);
    case "bool":
      return truthOf(first);
    case "int":
      if (positional.length + named.size > 1 && (second ?? named.get("base")) !== 10)
        return undefined;
      return first === WORD ? WORD_AS_INTEGER : toNumber(first, Math.trunc);
    case "float":
      return first === WORD ? WORD_AS_NUMBER : toNumber(first, Number);
    case "getattr":
      return typeof second === "string" ? attributeOf(first, second) : undefined;
    case "dedent":
    case "cleandoc":
      return typeof first === "string" ? dedent(first) : undefined;
    case "Path":
    case "_":
    case "gettext":
      return typeof first === "string" && positional.length === 1 ? first : undefined;
    default:
      return undefined;
  }
}

export function callMethod(
  owner: string | Value[] | Dict,
  name: string,
  args: Arguments,
  run: Run,
) {
  if (typeof owner === "string") return callStringMethod(owner, name, args);
  if (MUTATOR_NAMES.has(name)) return mutate(owner, name, args, run);
  if (Array.isArray(owner)) return name === "copy" ? [...owner] : undefined;
  const [key, fallback = args.positional.length > 1 ? undefined : null] = args.positional;
  switch (name) {
    case "keys":
      return [...owner.keys()];
    case "values":
      return [...owner.values()];
    case "items":
      return [...owner];
    case "copy":
      return new Map(owner);
    case "get":
      if (!isExact(key)) return undefined;
      return owner.has(key) ? owner.get(key) : fallback;
    default:
      return undefined;
  }
}

function mutate(owner: Value[] | Dict, name: string, args: Arguments, run: Run): Value {
  const [first, second] = args.positional;
  const isCertain = (run.undecided === 0 || isNative(first)) && !args.isOpen;
  if (isCertain && Array.isArray(owner)) {
    const added = name === "append" || name === "add" ? [first] : itemsOf(first)?.slice();
    if (added && /^(append|add|extend)$/.test(name)) {
      for (const item of added) owner.push(item);
      return null;
    }
  } else if (isCertain && owner instanceof Map) {
    const more = args.positional.length === 0 ? new Map() : first;
    if (name === "update" && more instanceof Map) {
      for (const [key, value] of [...more, ...args.named]) owner.set(key, value);
      return null;
    }
    if ((name === "pop" || name === "setdefault") && isExact(first)) {
      const value = owner.has(first) ? owner.get(first) : second;
      if (name === "pop") owner.delete(first);
      else owner.set(first, value);
      return value;
    }
  }
  run.invalidated.add(owner);
  return undefined;
}

function callStringMethod(text: string, name: string, { positional, named }: Arguments): Value {
  const [first, second] = positional;
  if (name === "format") {
    return formatBraces(text, (key) =>
      typeof key === "number" ? positional[key] : named.get(key),
    );
  }
  if (name === "join") {
    const parts = itemsOf(first)?.map((part) => (typeof part === "string" ? part : GAP));
    const length = parts?.reduce((sum, part) => sum + part.length + text.length, 0) ?? 0;
    return parts && length <= MAX_LENGTH ? parts.join(text) : GAP;
  }
  if (positional.length === 0) return transform(text, name);
  if (typeof first !== "string" || !isExact(first) || !first) return undefined;
  if (name === "replace" && typeof second === "string" && positional.length === 2) {
    const parts = text.split(first);
    return parts.length * second.length <= MAX_LENGTH ? parts.join(second) : undefined;
  }
  if (!isExact(text) || positional.length > 1) return undefined;
  if (name === "startswith") return text.startsWith(first);
  if (name === "endswith") return text.endsWith(first);
  if (name === "removeprefix") return text.startsWith(first) ? text.slice(first.length) : text;
  return name === "split" ? text.split(first) : undefined;
}

function transform(text: string, name: string): Value {
  switch (name) {
    case "strip":
      return text.trim();
    case "lstrip":
      return text.trimStart();
    case "rstrip":
      return text.trimEnd();
    case "lower":
      return text.toLowerCase();
    case "upper":
      return text.toUpperCase();
    case "capitalize":
      return text.charAt(0).toUpperCase() + text.slice(1).toLowerCase();
    case "title":
      return text.toLowerCase().replace(/(?<!\p{L})\p{L}/gu, (letter) => letter.toUpperCase());
    case "split":
      return isExact(text) ? text.split(/\s+/).filter(Boolean) : undefined;
    case "splitlines":
      return text.replace(/\n$/, "").split("\n");
    default:
      return undefined;
  }
}

function sorted(items: readonly Value[] | undefined): Value {
  const keyOf = (item: Value) => (Array.isArray(item) ? item[0] : item) as string | number;
  if (!items?.every((item) => isExact(keyOf(item)))) return undefined;
  return items.toSorted((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
}

function range(bounds: readonly Value[], run: Run): Value {
  if (!bounds.every((bound) => typeof bound === "number")) return undefined;
  const [start = 0, end = 0, step = 1] = bounds.length === 1 ? [0, ...bounds] : bounds;
  const length = Math.ceil((end - start) / step);
  if (!(length <= MAX_RANGE)) return undefined;
  run.budget.spendOnText(Math.max(length, 0));
  return Array.from({ length }, (_, index) => start + index * step);
}

function toNumber(value: Value, round: (value: number) => number): Value {
  const isNumeric = typeof value === "number" || (typeof value === "string" && value.trim() !== "");
  return isNumeric ? exactNumber(round(Number(value))) : undefined;
}
