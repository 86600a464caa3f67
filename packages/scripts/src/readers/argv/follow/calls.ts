import type { Call, Node } from "../syntax/tree.js";
import { merge, use } from "./arguments.js";
import { assign, named, unpack } from "./assign.js";
import { callBuiltin } from "./builtins.js";
import { isOneOf } from "./conditions.js";
import { evaluate } from "./evaluate.js";
import { execute } from "./execute.js";
import { globalValue, propertyOf } from "./members.js";
import { callMethod } from "./methods.js";
import type { Run } from "./run.js";
import { Scope } from "./scope.js";
import { type FunctionValue, holdsArguments, is, type Known, type Value } from "./values.js";

const MAX_DEPTH = 12;
/** A shorter function may be a converter, such as `toInteger(value, 5)`, and costs little to follow. */
const SHORT_FUNCTION = 300;
const EXAMINED =
  /\b(?:(?:switch ?|int|float|parseInt|parseFloat|Number)\((\w+)|if \(?(\w+) ===? ["'])/g;

export interface Arguments {
  readonly values: readonly Value[];
  /** The arguments of the script that are spread after `values`, as by `...args`. */
  readonly spread?: Value;
  readonly named?: ReadonlyMap<string, Value>;
}

export function evaluateCall(node: Call, scope: Scope, run: Run): Value {
  const { callee } = node;
  const owner = evaluate(callee.type === "member" ? callee.owner : callee, scope, run);
  const key = callee.type === "member" ? evaluate(callee.key, scope, run) : undefined;
  const args = evaluateArguments(node, scope, run);
  if (callee.type !== "member") return call(owner, args, run);
  const isOwn = is(owner, "object") && (typeof key !== "string" || owner.entries.has(key));
  if (isOwn || is(owner, "global") || is(owner, "entry"))
    return call(propertyOf(owner, key, run), args, run);
  const store = (value: Value) => assign(callee.owner, value, undefined, scope, run);
  return callMethod({ owner, method: String(key), args, store }, run);
}

function evaluateArguments({ args, named: entries = [] }: Call, scope: Scope, run: Run): Arguments {
  const values: Value[] = [];
  let spread: Value;
  for (const node of args) {
    const value = evaluate(node, scope, run);
    if (node.type !== "spread") values.push(value);
    else if (is(value, "list")) values.push(...value.items);
    else spread = value;
  }
  const pairs = entries.map(
    ([key = "", node]) => [key, named(evaluate(node, scope, run), key, "parameter", run)] as const,
  );
  return { values, spread, named: new Map(pairs) };
}

export function call(callee: Value, args: Arguments, run: Run): Value {
  if (is(callee, "function")) return callFunction(callee, args, run);
  if (is(callee, "entry")) return dispatch(callee, args, run);
  return callBuiltin(is(callee, "global") ? callee.path : "", args, run);
}

/** `COMMANDS[name](…)`: each entry of the table is a subcommand. */
function dispatch(
  { selector, table }: Known & { kind: "entry" },
  args: Arguments,
  run: Run,
): Value {
  for (const [word, handler] of table) {
    const condition = isOneOf(selector, [word], run);
    if (condition === true) return call(handler, args, run);
    if (!is(condition, "test")) continue;
    for (const context of run.contextsOf(condition.yes, true)) {
      const identity = is(handler, "function")
        ? handler.node
        : is(handler, "global")
          ? handler
          : {};
      if (context.path !== run.context.path) run.subcommand(context.path).branches.add(identity);
      run.within(context, () => call(handler, args, run));
    }
  }
  return undefined;
}

export function callFunction(
  { node, scope: outer }: FunctionValue,
  args: Arguments,
  run: Run,
  isForced = false,
): Value {
  const given = [...args.values, args.spread, ...(args.named?.values() ?? [])];
  const { path } = run.context;
  const subcommand = path.length > 0 ? run.subcommand(path) : undefined;
  if (subcommand) {
    subcommand.depth ??= run.calls.length;
    if (run.calls.length <= subcommand.depth) subcommand.called.add(node);
  }
  const isRelevant = outer.isRelevant(node.source);
  if (
    !isForced &&
    !isRelevant &&
    !given.some((value) => holdsArguments(value) || is(value, "function"))
  )
    return undefined;
  if (run.calls.includes(node) || run.calls.length >= MAX_DEPTH) return callBuiltin("", args, run);

  const scope = new Scope(outer.path, outer);
  const { changes, returned } = run;
  [run.changes, run.returned] = [undefined, []];
  bindParameters(node.parameters(), args, scope, run);
  const areSingle = given.every(
    (value) =>
      !holdsArguments(value) || is(value, "argument") || is(value, "derived") || is(value, "test"),
  );
  if (
    isForced ||
    isRelevant ||
    !areSingle ||
    node.source.length < SHORT_FUNCTION ||
    examinesParameter(node.source, node.parameters(), scope)
  ) {
    run.calls.push(node);
    execute(node.body(), scope, run);
    run.calls.pop();
  } else {
    for (const value of given) use(value, run);
  }
  const results = run.returned;
  [run.changes, run.returned] = [changes, returned];
  return results.length > 0 ? results.reduce((a, b) => merge(a, b, run)) : undefined;
}

function bindParameters(
  parameters: readonly Node[],
  { values, spread, named: byName }: Arguments,
  scope: Scope,
  run: Run,
): void {
  const count = spread === undefined ? parameters.length : values.length;
  const items = parameters.slice(0, count).map((parameter, index) => {
    const target = parameter.type === "assign" ? parameter.target : parameter;
    return index < values.length
      ? values[index]
      : target.type === "name" && byName?.has(target.name)
        ? byName.get(target.name)
        : null;
  });
  const isRest = parameters.at(-1)?.type === "spread" && spread === undefined;
  unpack(
    parameters.slice(0, count),
    {
      kind: "list",
      items: isRest ? [...items.slice(0, -1), ...values.slice(items.length - 1)] : items,
    },
    "parameter",
    scope,
    run,
  );
  if (is(spread, "object")) use(spread, run);
  unpack(parameters.slice(count), spread, "parameter", scope, run);
}

/** Whether a function converts a parameter that holds an argument, or chooses by it. */
function examinesParameter(source: string, parameters: readonly Node[], scope: Scope): boolean {
  const names = parameters
    .map((parameter) => (parameter.type === "assign" ? parameter.target : parameter))
    .flatMap((target) =>
      target.type === "name" && /^\w+$/.test(target.name) && is(scope.get(target.name), "argument")
        ? target.name
        : [],
    );
  if (names.length === 0) return false;
  return [...source.matchAll(EXAMINED)].some(([, converted, compared]) =>
    names.includes(converted ?? compared ?? ""),
  );
}

/** An export of another file of the skill, or a name for what a package gives. */
export function importedValue(
  specifier: string,
  name: string | undefined,
  scope: Scope,
  run: Run,
): Value {
  const module = specifier.replace(/^node:/, "");
  if (!specifier.startsWith(".")) return globalValue(name ? `${module}.${name}` : module);
  const exports = run.settings.importModule(specifier, scope.path, run);
  if (name !== undefined) return exports?.ownerOf(name)?.get(name);
  return (
    exports && {
      kind: "object",
      entries: new Map(exports.functionNames().map((one) => [one, exports.get(one)])),
    }
  );
}
