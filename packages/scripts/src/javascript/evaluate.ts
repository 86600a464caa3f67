import type { Node, ObjectExpression, TemplateLiteral } from "@babel/types";
import { MAX_LENGTH } from "../reading/budget.js";
import { GAP } from "../reading/help-text.js";
import { evaluateCall } from "./calls.js";
import { defineClass, defineFunction } from "./functions.js";
import { importModule } from "./modules.js";
import { applyBinary, applyUnary, toText } from "./operators.js";
import { bindPattern } from "./patterns.js";
import type { Scope } from "./scope.js";
import {
  isNative,
  isPrimitive,
  ObjectValue,
  propertyOf,
  truthOf,
  UNKNOWN,
  Unknown,
  type Value,
  WORD_AS_INTEGER,
  WORD_AS_NUMBER,
} from "./values.js";

/** An expression's value, as far as the source tells it. */
export function evaluate(node: Node | null | undefined, scope: Scope): Value {
  if (!node) return undefined;
  const value = compute(node, scope);
  // Whatever uses a value may walk or copy it, so its size is paid for here.
  const items = Array.isArray(value)
    ? value.length
    : value instanceof ObjectValue
      ? value.properties.size
      : 0;
  scope.run.budget.spendOnText(typeof value === "string" ? value.length : items * 4);
  return scope.run.known(value);
}

/** An array's elements or a call's arguments. `undefined` where an unknown list is spread. */
export function evaluateList(nodes: readonly (Node | null)[], scope: Scope): Value[] | undefined {
  const parts = nodes.map((node) =>
    node?.type === "SpreadElement" ? evaluate(node.argument, scope) : [evaluate(node, scope)],
  );
  return parts.every((part) => Array.isArray(part)) ? parts.flat() : undefined;
}

/** The key of a property, a method or a member access. */
export function keyOf(
  node: ({ key: Node } | { property: Node }) & { computed?: boolean | null },
  scope: Scope,
): Value {
  const key = "key" in node ? node.key : node.property;
  if (key.type === "PrivateName") return `#${key.id.name}`;
  return key.type === "Identifier" && !node.computed ? key.name : evaluate(key, scope);
}

function compute(node: Node, scope: Scope): Value {
  switch (node.type) {
    case "StringLiteral":
    case "NumericLiteral":
    case "BooleanLiteral":
      return node.value;
    case "NullLiteral":
      return null;
    case "RegExpLiteral":
      return new Unknown("RegExp");
    case "TemplateLiteral":
      return evaluateTemplate(node, scope);
    case "Identifier":
      return scope.get(node.name);
    case "ThisExpression":
      return scope.get("this");
    case "Super":
      return scope.get("super");
    case "CallExpression":
    case "OptionalCallExpression":
    case "NewExpression":
      if (node.callee.type !== "Import") return evaluateCall(node, scope);
      return importModule(evaluate(node.arguments[0], scope), scope, false);
    case "MemberExpression":
    case "OptionalMemberExpression":
      return propertyOf(evaluate(node.object, scope), keyOf(node, scope));
    case "ArrayExpression":
      return evaluateList(node.elements, scope) ?? UNKNOWN;
    case "ObjectExpression":
      return evaluateObject(node, scope);
    case "ArrowFunctionExpression":
    case "FunctionExpression":
    case "FunctionDeclaration":
      return defineFunction(node, scope);
    case "ClassExpression":
    case "ClassDeclaration":
      return defineClass(node, scope);
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSNonNullExpression":
    case "TSTypeAssertion":
      return evaluate(node.expression, scope);
    case "AwaitExpression":
    case "YieldExpression":
      return evaluate(node.argument, scope);
    case "SequenceExpression":
      return evaluateList(node.expressions, scope)?.at(-1);
    case "AssignmentExpression": {
      const right = evaluate(node.right, scope);
      const operator = node.operator.slice(0, -1);
      const value = operator ? applyBinary(operator, evaluate(node.left, scope), right) : right;
      bindPattern(node.left, value, scope, "assign");
      return value;
    }
    case "UpdateExpression":
      bindPattern(node.argument, UNKNOWN, scope, "assign");
      return UNKNOWN;
    case "UnaryExpression":
      return applyUnary(node.operator, evaluate(node.argument, scope));
    case "BinaryExpression":
      return applyBinary(node.operator, evaluate(node.left, scope), evaluate(node.right, scope));
    case "LogicalExpression":
      return evaluateLogical(node.operator, evaluate(node.left, scope), node.right, scope);
    case "ConditionalExpression": {
      const isFirst = truthOf(evaluate(node.test, scope));
      if (isFirst === undefined)
        return evaluateConditionally([node.consequent, node.alternate], scope);
      return evaluate(isFirst ? node.consequent : node.alternate, scope);
    }
    default:
      return UNKNOWN;
  }
}

function evaluateTemplate({ quasis, expressions }: TemplateLiteral, scope: Scope): string {
  let text = "";
  for (const [index, { value, tail }] of quasis.entries()) {
    text += (value.cooked ?? "") + (tail ? "" : toText(evaluate(expressions[index], scope)));
  }
  return text.length > MAX_LENGTH ? GAP : text;
}

function evaluateObject(node: ObjectExpression, scope: Scope): Value {
  const object = new ObjectValue();
  let isKnown = true;
  for (const part of node.properties) {
    if (part.type === "SpreadElement") {
      const spread = evaluate(part.argument, scope);
      if (!(spread instanceof ObjectValue)) isKnown &&= isPrimitive(spread);
      else for (const [key, value] of spread.properties) object.properties.set(key, value);
      continue;
    }
    const key = keyOf(part, scope);
    const value =
      part.type === "ObjectProperty"
        ? evaluate(part.value, scope)
        : part.kind === "method"
          ? defineFunction(part, scope)
          : UNKNOWN;
    if (isPrimitive(key)) object.properties.set(String(key), value);
    else isKnown = false;
  }
  return isKnown ? object : UNKNOWN;
}

function evaluateLogical(operator: string, left: Value, right: Node, scope: Scope): Value {
  if (left === WORD_AS_INTEGER || left === WORD_AS_NUMBER)
    return operator === "&&" ? UNKNOWN : left;
  if (left instanceof Unknown) return evaluateConditionally([right], scope);
  const isSettled = operator === "??" ? left != null : Boolean(left) === (operator === "||");
  return isSettled ? left : evaluate(right, scope);
}

function evaluateConditionally(nodes: readonly Node[], scope: Scope): Value {
  return scope.run.conditionally(() => evaluateList(nodes, scope))?.find(isNative) ?? UNKNOWN;
}
