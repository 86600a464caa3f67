import type { MemberExpression, Node } from "@babel/types";
import { evaluate, keyOf } from "./evaluate.js";
import type { Scope } from "./scope.js";
import { isNative, isPrimitive, ObjectValue, propertyOf, UNKNOWN, type Value } from "./values.js";

type Mode = "declare" | "assign";

/** Gives a value to a name, to a property, or to the parts of a destructuring pattern. */
export function bindPattern(node: Node, value: Value, scope: Scope, mode: Mode): void {
  scope.run.budget.spend();
  switch (node.type) {
    case "Identifier":
      scope[mode](node.name, value);
      break;
    case "TSParameterProperty":
      bindPattern(node.parameter, value, scope, mode);
      if (node.parameter.type === "Identifier") {
        setProperty(scope.get("this"), node.parameter.name, value, scope);
      }
      break;
    case "AssignmentPattern":
      bindPattern(
        node.left,
        value === undefined ? evaluate(node.right, scope) : value,
        scope,
        mode,
      );
      break;
    case "ArrayPattern":
      bindElements(node.elements, value, scope, mode);
      break;
    case "ObjectPattern":
      for (const part of node.properties) {
        if (part.type === "RestElement") bindPattern(part.argument, UNKNOWN, scope, mode);
        else bindPattern(part.value, propertyOf(value, keyOf(part, scope)), scope, mode);
      }
      break;
    case "MemberExpression":
      assignMember(node, value, scope);
      break;
  }
}

/** Binds an array pattern's elements, or a function's parameters. */
export function bindElements(
  nodes: readonly (Node | null)[],
  value: Value,
  scope: Scope,
  mode: Mode,
): void {
  for (const [index, node] of nodes.entries()) {
    if (node?.type === "RestElement") {
      bindPattern(node.argument, Array.isArray(value) ? value.slice(index) : UNKNOWN, scope, mode);
    } else if (node) bindPattern(node, propertyOf(value, index), scope, mode);
  }
}

function assignMember(node: MemberExpression, value: Value, scope: Scope): void {
  setProperty(evaluate(node.object, scope), keyOf(node, scope), value, scope);
}

function setProperty(owner: Value, key: Value, value: Value, { run }: Scope): void {
  if (owner instanceof ObjectValue && isPrimitive(key)) {
    owner.properties.set(String(key), run.undecided === 0 || isNative(value) ? value : UNKNOWN);
  } else if (Array.isArray(owner) || (owner instanceof ObjectValue && !owner.native)) {
    run.invalidated.add(owner);
  }
}
