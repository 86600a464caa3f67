import type { CallExpression, NewExpression, OptionalCallExpression } from "@babel/types";
import { callBuiltin, callMethod } from "./builtins.js";
import { evaluate, evaluateList, keyOf } from "./evaluate.js";
import type { Run } from "./run.js";
import type { Scope } from "./scope.js";
import {
  Callable,
  isNative,
  ObjectValue,
  propertyOf,
  UNKNOWN,
  Unknown,
  type Value,
} from "./values.js";

/** What TypeScript, esbuild and Babel wrap around `require` when they compile an import. */
const IMPORT_HELPER = /^(?:__importStar|__importDefault|__toESM|_interopRequire\w+)$/;

/** Stands for arguments that were spread from an unknown list. */
const UNKNOWN_ARGUMENTS = [UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN];

export function evaluateCall(
  node: CallExpression | OptionalCallExpression | NewExpression,
  scope: Scope,
): Value {
  const { run } = scope;
  const { callee } = node;
  const evaluateArguments = () => evaluateList(node.arguments, scope) ?? UNKNOWN_ARGUMENTS;
  if (callee.type === "Identifier" && IMPORT_HELPER.test(callee.name)) {
    const [exports] = evaluateArguments();
    if (!(exports instanceof ObjectValue)) return new ObjectValue([["default", exports]]);
    return new ObjectValue([["default", exports], ...exports.properties]);
  }
  if (callee.type !== "MemberExpression" && callee.type !== "OptionalMemberExpression") {
    return call(evaluate(callee, scope), evaluateArguments(), undefined, run);
  }
  const owner = evaluate(callee.object, scope);
  const name = keyOf(callee, scope);
  const args = evaluateArguments();
  if (typeof name !== "string") return call(UNKNOWN, args, owner, run);
  if (isNative(owner) && !owner.properties.has(name)) return owner.native.invoke(name, args, owner);
  if (typeof owner === "string" || Array.isArray(owner)) return callMethod(owner, name, args, run);
  if (owner instanceof Unknown) {
    run.library.callOnUnknown(name, args);
    if (owner.name === "console") return undefined;
    const [callback] = args;
    if (callback instanceof Callable && /^(?:forEach|map|then)$/.test(name)) {
      run.conditionally(() => callback.call(UNKNOWN_ARGUMENTS));
      return UNKNOWN;
    }
    return call(new Unknown(`${owner.name}.${name}`), args, owner, run);
  }
  return call(
    propertyOf(owner, name),
    args,
    node.type === "NewExpression" ? undefined : owner,
    run,
  );
}

export function call(callee: Value, args: readonly Value[], self: Value, run: Run): Value {
  if (callee instanceof Callable) return callee.call(args, self);
  const result = callee instanceof Unknown ? callBuiltin(callee.name, args) : UNKNOWN;
  if (result !== UNKNOWN) return result;
  for (const value of args) {
    if (isNative(value)) value.native.escape?.();
    if (value instanceof ObjectValue && !value.native) {
      for (const inner of value.properties.values()) if (isNative(inner)) inner.native.escape?.();
    }
    // Such as the body of an async function that was compiled to a generator.
    if (value instanceof Callable && value.isOfInterest()) {
      run.conditionally(() => value.call(UNKNOWN_ARGUMENTS));
    }
  }
  return UNKNOWN;
}
