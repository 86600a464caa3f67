import { evaluate } from "./evaluate.js";
import { executeBlock } from "./execute.js";
import { endOf, type Statement } from "./outline.js";
import { nameOfDefinition } from "./relevance.js";
import { Scope } from "./scope.js";
import { docstringOf } from "./strings.js";
import { inside, type Syntax, splitAtCommas } from "./syntax.js";
import { type Arguments, argumentsOf, Callable, External, isNative, type Value } from "./values.js";

const MAX_CALL_DEPTH = 32;

export function defineFunction(definition: Statement, outer: Scope): Callable {
  const { run } = outer;
  const parameters = () => {
    const header = run.sourceOf(definition).endsWith("()") ? undefined : run.parse(definition);
    return inside(header?.children.find(({ type }) => type === "ParamList"));
  };
  const call = (args: Arguments) => {
    // Only a function that builds parsers has a reason to be followed into itself.
    if (run.calls.includes(definition) && !args.positional.some(isNative)) return undefined;
    return enter(definition, outer, (scope) => {
      bindParameters(parameters(), args, scope, outer);
      const returned: Value[] = [];
      if (!executeBlock(definition.body, { scope, returned })) returned.push(null);
      const isAgreed = returned.every((value) => value === returned[0]);
      return isAgreed ? returned[0] : returned.find(isNative);
    });
  };
  const defined = new Callable(call, (attribute) => {
    if (attribute === "__name__") return nameOfDefinition(run.text, definition);
    return attribute === "__doc__" ? docstringOf(definition.body, run) : undefined;
  });
  defined.source = run.text.slice(definition.from, endOf(definition));
  defined.signature = () => ({ parameters: parameters(), scope: outer });
  return defined;
}

export function defineLambda(lambda: Syntax, outer: Scope): Callable {
  const parameters = lambda.children.find(({ type }) => type === "ParamList");
  const call = (args: Arguments) =>
    enter(lambda, outer, (scope) => {
      bindParameters(parameters?.children ?? [], args, scope, outer);
      return evaluate(lambda.children.at(-1), scope);
    });
  const defined = new Callable(call);
  defined.source = lambda.text;
  return defined;
}

/** Applies the decorators that can affect a parser. Others are taken to change nothing. */
export function decorate(plain: Callable, decorators: readonly Statement[], scope: Scope): Value {
  const { run } = scope;
  let result: Value = plain;
  for (const decorator of decorators.toReversed()) {
    const name = run.sourceOf(decorator).slice(1).trim();
    if (name === "staticmethod" || name === "classmethod" || name === "property") {
      plain.binding = name;
    } else if (run.relevance.matters(decorator)) {
      const wrap = evaluate(run.parse(decorator)?.children[0], scope);
      if (wrap instanceof Callable) result = wrap.call(argumentsOf(result)) ?? result;
      if (wrap instanceof External)
        result = run.library.callFunction?.(wrap.path, argumentsOf(result)) ?? result;
    }
  }
  return result;
}

function enter(definition: object, outer: Scope, body: (scope: Scope) => Value): Value {
  const { calls, budget } = outer.run;
  if (calls.length >= MAX_CALL_DEPTH) return undefined;
  budget.spend(10);
  calls.push(definition);
  const result = body(new Scope(outer.run, outer));
  calls.pop();
  return result;
}

function bindParameters(nodes: readonly Syntax[], args: Arguments, scope: Scope, outer: Scope) {
  const named = new Map<Value, Value>(args.named);
  let position = 0;
  scope.run.budget.spend(nodes.length + named.size + args.positional.length);
  for (const group of splitAtCommas(nodes)) {
    const name = group.find(({ type }) => type === "VariableName")?.text;
    const marker = group[0]?.text;
    if (marker === "*") {
      if (name) scope.set(name, args.isOpen ? undefined : args.positional.slice(position));
      position = Number.POSITIVE_INFINITY;
    } else if (!name) continue;
    else if (marker === "**") scope.set(name, args.isOpen ? undefined : named);
    else if (position < args.positional.length) scope.set(name, args.positional[position++]);
    else if (named.has(name)) {
      scope.set(name, named.get(name));
      named.delete(name);
    } else {
      const hasDefault = !args.isOpen && group.at(-2)?.type === "AssignOp";
      scope.set(name, hasDefault ? evaluate(group.at(-1), outer) : undefined);
    }
  }
}
