import { callBuiltin, callMethod } from "./builtins.js";
import { attributeOf, instantiate, itemsOf, superOf } from "./classes.js";
import { comprehend, evaluate } from "./evaluate.js";
import type { Run } from "./run.js";
import type { Scope } from "./scope.js";
import { inside, type Syntax, splitAtCommas } from "./syntax.js";
import {
  type Arguments,
  argumentsOf,
  Callable,
  Class,
  External,
  Instance,
  isCollection,
  isNative,
  type Value,
} from "./values.js";

/** Functions that are handed a parser and add nothing to it. */
const ONLOOKERS = new Set(["print", "isinstance", "hasattr", "autocomplete", "partial"]);
const KNOWN_MODULE = /^(?:collections|gettext|inspect|pathlib|textwrap)\./;

export function evaluateCall({ children: [callee, list] }: Syntax, scope: Scope): Value {
  const { run } = scope;
  if (callee?.text === "super") return superOf(scope.get("__class__"), scope.get("self"));
  const [ownerNode, dot, property] = callee?.type === "MemberExpression" ? callee.children : [];
  if (dot?.type !== "." || !property) {
    return call(evaluate(callee, scope), evaluateArguments(list, scope), run);
  }
  const owner = evaluate(ownerNode, scope);
  const args = evaluateArguments(list, scope);
  if (typeof owner === "string" || isCollection(owner)) {
    run.relevance.noteHolder(ownerNode?.text ?? "", args.positional[0]);
    return callMethod(owner, property.text, args, run);
  }
  const method = attributeOf(owner, property.text);
  if (!(method instanceof Callable)) run.library.callOnUnknown(property.text, args);
  return call(method, args, run);
}

function call(callee: Value, args: Arguments, run: Run): Value {
  if (callee instanceof Callable) return callee.call(args);
  const method = isNative(callee) ? callee.native.get("__call__") : undefined;
  if (method instanceof Callable) return method.call(args);
  if (callee instanceof Class) return instantiate(callee, args);
  if (callee instanceof External) {
    const native = run.library.construct(callee.name, args);
    if (native) return new Instance(undefined, native);
    const own = run.library.callFunction?.(callee.path, args);
    if (own !== undefined) return own;
    const [first, second] = args.positional;
    if (callee.path === "map") return itemsOf(second)?.map((x) => call(first, argumentsOf(x), run));
    const result = callBuiltin(callee.path.replace(KNOWN_MODULE, ""), args, run);
    if (result !== undefined || ONLOOKERS.has(callee.name)) return result;
  }
  for (const value of [...args.positional, ...args.named.values()]) {
    if (isNative(value)) value.native.escape?.();
  }
  return undefined;
}

function evaluateArguments(list: Syntax | undefined, scope: Scope): Arguments {
  const nodes = inside(list);
  if (nodes.some(({ type }) => type === "for")) return argumentsOf(comprehend(nodes, scope));
  const positional: Value[] = [];
  const named = new Map<string, Value>();
  let isOpen = false;
  for (const group of splitAtCommas(nodes)) {
    const value = evaluate(group.at(-1), scope);
    const marker = group.length > 1 ? group[0]?.text : undefined;
    if (marker === undefined) positional.push(value);
    else if (marker === "*") {
      const items = itemsOf(value);
      for (const item of items ?? []) positional.push(item);
      isOpen ||= !items;
    } else if (marker !== "**") named.set(marker, value);
    else if (value instanceof Map) for (const [key, item] of value) named.set(String(key), item);
    else isOpen = true;
  }
  return { positional, named, isOpen };
}
