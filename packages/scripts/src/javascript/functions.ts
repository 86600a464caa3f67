import type { Class, Function as FunctionNode, Node } from "@babel/types";
import { evaluate, keyOf } from "./evaluate.js";
import { executeBlock } from "./execute.js";
import { toText } from "./operators.js";
import { bindElements } from "./patterns.js";
import type { Scope } from "./scope.js";
import { Callable, isNative, ObjectValue, UNKNOWN, type Value } from "./values.js";

const MAX_CALL_DEPTH = 32;

export function defineFunction(node: FunctionNode, outer: Scope): Callable {
  const { run } = outer;
  const call = (args: readonly Value[], self: Value = UNKNOWN) => {
    // Only a function that builds commands has a reason to be followed into itself.
    const isRecursive = run.calls.includes(node) && !args.some(isNative);
    if (isRecursive || run.calls.length >= MAX_CALL_DEPTH) return UNKNOWN;
    run.budget.spend(10);
    run.calls.push(node);
    const scope = outer.child();
    if (node.type !== "ArrowFunctionExpression") scope.declare("this", self);
    bindElements(node.params, [...args], scope, "declare");
    const returned: Value[] = [];
    if (node.body.type !== "BlockStatement") returned.push(evaluate(node.body, scope));
    else if (!executeBlock(node.body.body, { scope, returned })) returned.push(undefined);
    run.calls.pop();
    const isAgreed = returned.length > 0 && returned.every((value) => value === returned[0]);
    return isAgreed ? returned[0] : (returned.find(isNative) ?? UNKNOWN);
  };
  return new Callable(call, () => isOfInterest(node, outer));
}

export function defineClass(node: Class, outer: Scope): Callable {
  const base = evaluate(node.superClass, outer);
  const construct = (args: readonly Value[], derived?: Value) => {
    const self = derived instanceof ObjectValue ? derived : new ObjectValue();
    const scope = outer.child();
    const callBase = new Callable((given) => {
      const made = base instanceof Callable ? base.call(given, self) : undefined;
      if (isNative(made)) self.native = made.native;
      return undefined;
    });
    scope.declare("this", self);
    scope.declare("super", callBase);
    let initialise = callBase;
    outer.run.budget.spend(10 + node.body.body.length);
    for (const member of node.body.body) {
      if (member.type !== "ClassMethod" && member.type !== "ClassPrivateMethod") continue;
      const name = toText(keyOf(member, scope));
      const method = defineFunction(member, scope);
      if (member.kind === "constructor") initialise = method;
      else if (member.kind === "method" && !self.properties.has(name)) {
        self.properties.set(name, method);
      }
    }
    for (const member of node.body.body) {
      if (member.type !== "ClassProperty" && member.type !== "ClassPrivateProperty") continue;
      if (member.static) continue;
      self.properties.set(toText(keyOf(member, scope)), evaluate(member.value, scope));
    }
    initialise.call(args, self);
    return self;
  };
  return new Callable(construct);
}

export function isOfInterest({ start, end }: Node, { source, run }: Scope): boolean {
  const text = source.text.slice(start ?? 0, end ?? 0);
  run.budget.spendOnText(text.length / 16);
  return run.library.pattern.test(text);
}
