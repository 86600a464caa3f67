import type * as Babel from "@babel/types";
import {
  callMethod,
  constant,
  type Entry,
  type FunctionNode,
  member,
  type Node,
  operation,
  UNKNOWN,
} from "./tree.js";

/** Translates a function, which needs the statements of its file. */
export type FromFunction = (node: Babel.Function) => FunctionNode;

/** Makes the translator of JavaScript's expressions and patterns. */
export function expressionTranslator(fromFunction: FromFunction) {
  function from(node: Babel.Node | null | undefined): Node {
    switch (node?.type) {
      case "Identifier":
        return node.name === "undefined" ? constant(null) : { type: "name", name: node.name };
      case "ThisExpression":
        return { type: "name", name: "this" };
      case "StringLiteral":
      case "NumericLiteral":
      case "BooleanLiteral":
        return constant(node.value);
      case "NullLiteral":
        return constant(null);
      case "RegExpLiteral":
        return member({ type: "name", name: "RegExp" }, node.pattern);
      case "TemplateLiteral": {
        const parts = node.quasis.map(({ value }, index) => [
          constant(value.cooked ?? ""),
          from(node.expressions[index]),
        ]);
        return { type: "text", items: parts.flat().slice(0, -1) };
      }
      case "MemberExpression":
      case "OptionalMemberExpression":
        return {
          type: "member",
          owner: from(node.object),
          key: node.computed ? from(node.property) : constant(keyOf(node.property) ?? ""),
        };
      case "CallExpression":
      case "OptionalCallExpression":
      case "NewExpression": {
        const [first] = node.arguments;
        const isImport = node.callee.type === "Import" || keyOf(node.callee) === "require";
        if (isImport && first?.type === "StringLiteral")
          return { type: "import", from: first.value };
        return { type: "call", callee: from(node.callee), args: node.arguments.map(from) };
      }
      case "BinaryExpression":
      case "LogicalExpression":
        if (node.operator === "in")
          return callMethod(from(node.right), "includes", from(node.left));
        return operation(node.operator.replace(/^(.=)=$/, "$1"), from(node.left), from(node.right));
      case "UnaryExpression":
        return fromUnary(node.operator, from(node.argument));
      case "UpdateExpression": {
        const target = from(node.argument);
        return {
          type: "assign",
          target,
          value: operation(node.operator.charAt(0), target, constant(1)),
          givesOldValue: !node.prefix,
        };
      }
      case "AssignmentExpression": {
        const [target, value] = [from(node.left), from(node.right)];
        return {
          type: "assign",
          target,
          value:
            node.operator === "=" ? value : operation(node.operator.slice(0, -1), target, value),
        };
      }
      case "AssignmentPattern":
        return { type: "assign", target: from(node.left), value: from(node.right) };
      case "ConditionalExpression":
        return {
          type: "choice",
          test: from(node.test),
          yes: from(node.consequent),
          no: from(node.alternate),
        };
      case "ArrayExpression":
      case "ArrayPattern":
        return { type: "list", items: node.elements.map(from) };
      case "SpreadElement":
      case "RestElement":
        return { type: "spread", operand: from(node.argument) };
      case "ObjectExpression":
      case "ObjectPattern":
        return { type: "object", entries: node.properties.map(fromProperty) };
      case "ArrowFunctionExpression":
      case "FunctionExpression":
        return fromFunction(node);
      case "AwaitExpression":
        return from(node.argument);
      case "TSAsExpression":
      case "TSSatisfiesExpression":
      case "TSNonNullExpression":
      case "TSTypeAssertion":
        return from(node.expression);
      case "SequenceExpression":
        return { type: "other", items: node.expressions.map(from) };
      default:
        return UNKNOWN;
    }
  }

  function fromProperty(
    node: Babel.ObjectExpression["properties"][number] | Babel.RestElement,
  ): Entry {
    if ("argument" in node) return [undefined, from(node.argument)];
    const key = node.computed ? undefined : keyOf(node.key);
    return [key, node.type === "ObjectMethod" ? fromFunction(node) : from(node.value)];
  }

  return from;
}

export function keyOf(node: Babel.Node | null | undefined): string | undefined {
  if (node?.type === "Identifier") return node.name;
  return node?.type === "StringLiteral" ? node.value : undefined;
}

function fromUnary(operator: string, operand: Node): Node {
  if (operator === "!") return { type: "not", operand };
  if (operator === "-") return operation("-", constant(0), operand);
  if (operator === "+")
    return { type: "call", callee: { type: "name", name: "Number" }, args: [operand] };
  return operator === "void" ? operand : { type: "other", items: [operand] };
}
