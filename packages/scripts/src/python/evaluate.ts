import { MAX_LENGTH } from "../reading/budget.js";
import { assignTargets } from "./assign.js";
import { evaluateCall } from "./calls.js";
import { attributeOf, itemsOf } from "./classes.js";
import { defineLambda } from "./functions.js";
import { applyOperator, exactNumber, isExact, itemAt, negate, sliceOf } from "./operators.js";
import { Scope } from "./scope.js";
import { readFormatString, readString } from "./strings.js";
import { inside, type Syntax, splitAtCommas } from "./syntax.js";
import { type Dict, isNative, sizeOf, truthOf, type Value } from "./values.js";

/** An expression's value, as far as the source tells it. */
export function evaluate(node: Syntax | undefined, scope: Scope): Value {
  if (!node) return undefined;
  const value = compute(node, scope);
  // Whatever uses a value may walk or copy it, so its size is paid for here.
  const size = sizeOf(value);
  scope.run.budget.spendOnText(typeof value === "string" ? size : size * 4);
  return scope.run.known(value);
}

/** Expressions with commas between them, or one alone; `None` where there are none. */
export function evaluateTuple(nodes: readonly Syntax[], scope: Scope): Value {
  if (nodes.length === 0) return null;
  return nodes.length === 1 ? evaluate(nodes[0], scope) : evaluateList(nodes, scope);
}

/** Evaluates `element for target in items if condition …`. */
export function comprehend(nodes: readonly Syntax[], outer: Scope): Value[] | undefined {
  const scope = new Scope(outer.run, outer);
  const first = nodes.findIndex(({ type }) => type === "for");
  const element = nodes.slice(0, first).filter(({ type }) => type !== ":");
  const results: Value[] = [];
  const follow = (at: number): boolean => {
    if (at >= nodes.length) return results.push(evaluateTuple(element, scope)) <= MAX_LENGTH;
    if (nodes[at]?.type === "if") {
      const isKept = truthOf(evaluate(nodes[at + 1], scope));
      return isKept === undefined ? false : !isKept || follow(at + 2);
    }
    const middle = nodes.findIndex(({ type }, index) => index > at && type === "in");
    const items = middle < 0 ? undefined : itemsOf(evaluate(nodes[middle + 1], scope));
    const followItem = (item: Value) => {
      assignTargets(nodes.slice(at + 1, middle), item, scope);
      return follow(middle + 2);
    };
    return items?.every(followItem) ?? false;
  };
  const isPair = element.length === 2;
  if (isPair) element.splice(1, 0, { type: ",", text: ",", from: 0, children: [] });
  return follow(first) ? results : undefined;
}

export function toDict(pairs: readonly Value[] | undefined): Dict | undefined {
  const isPair = (pair: Value): pair is [Value, Value] => Array.isArray(pair) && isExact(pair[0]);
  return pairs?.every(isPair) ? new Map(pairs) : undefined;
}

function compute(node: Syntax, scope: Scope): Value {
  const { children, text } = node;
  switch (node.type) {
    case "VariableName":
      return scope.get(text);
    case "String":
      return readString(text);
    case "FormatString":
      return readFormatString(node, (field) => evaluate(field, scope));
    case "ContinuedString":
      return children.map((part) => evaluate(part, scope)).join("");
    case "Number":
      return exactNumber(Number(text.replaceAll("_", "")));
    case "Boolean":
      return text === "True";
    case "None":
      return null;
    case "CallExpression":
      return evaluateCall(node, scope);
    case "MemberExpression":
      return evaluateMember(node, scope);
    case "ParenthesizedExpression":
    case "AwaitExpression":
      return evaluate(children[1], scope);
    case "ArrayExpression":
    case "TupleExpression":
    case "SetExpression":
      return evaluateList(inside(node), scope);
    case "DictionaryExpression":
      return evaluateDict(inside(node), scope);
    case "ComprehensionExpression":
    case "ArrayComprehensionExpression":
    case "SetComprehensionExpression":
      return comprehend(inside(node), scope);
    case "DictionaryComprehensionExpression":
      return toDict(comprehend(inside(node), scope));
    case "LambdaExpression":
      return defineLambda(node, scope);
    case "NamedExpression":
      assignTargets(children.slice(0, 1), evaluate(children[2], scope), scope);
      return evaluate(children[0], scope);
    case "ConditionalExpression":
      return choose(truthOf(evaluate(children[2], scope)), children[0], children[4], scope);
    case "UnaryExpression":
      return evaluateUnary(children[0]?.text, evaluate(children[1], scope));
    case "BinaryExpression":
      return evaluateBinary(children, scope);
    default:
      return undefined;
  }
}

function evaluateList(nodes: readonly Syntax[], scope: Scope): Value[] | undefined {
  const parts = splitAtCommas(nodes).map(([first, starred]) =>
    starred ? itemsOf(evaluate(starred, scope)) : [evaluate(first, scope)],
  );
  return parts.includes(undefined) ? undefined : parts.flat();
}

function evaluateDict(nodes: readonly Syntax[], scope: Scope): Dict | undefined {
  const pairs = splitAtCommas(nodes).flatMap(([first, second, third]): Value[] => {
    if (third) return [[evaluate(first, scope), evaluate(third, scope)]];
    const spread = evaluate(second, scope);
    return spread instanceof Map ? [...spread] : [undefined];
  });
  return toDict(pairs);
}

function evaluateMember({ children }: Syntax, scope: Scope): Value {
  const owner = evaluate(children[0], scope);
  if (children[1]?.type === ".") return attributeOf(owner, children[2]?.text ?? "");
  const keys = inside(children[1]);
  if (keys[0]?.type !== "Slice") return itemAt(owner, evaluateTuple(keys, scope));
  const parts = keys[0].children;
  const colons = parts.filter(({ type }) => type === ":").length;
  const bound = (part?: Syntax) => (part?.type === ":" ? null : evaluate(part, scope));
  return colons === 1 ? sliceOf(owner, bound(parts[0]), bound(parts.at(-1))) : undefined;
}

function choose(
  isFirst: boolean | undefined,
  first: Syntax | undefined,
  second: Syntax | undefined,
  scope: Scope,
): Value {
  if (isFirst !== undefined) return evaluate(isFirst ? first : second, scope);
  return scope
    .conditionally(() => [evaluate(first, scope), evaluate(second, scope)])
    .find(isNative);
}

function evaluateUnary(operator: string | undefined, value: Value): Value {
  if (operator === "not") return negate(truthOf(value));
  if (typeof value !== "number" || operator === "~") return undefined;
  return operator === "-" ? 0 - value : value;
}

function evaluateBinary(children: readonly Syntax[], scope: Scope): Value {
  const words = children.slice(1, -1).map(({ text }) => text);
  const operator = words.join(" ");
  const left = evaluate(children[0], scope);
  if (operator !== "and" && operator !== "or") {
    return applyOperator(operator, left, evaluate(children.at(-1), scope), scope.run);
  }
  const truth = truthOf(left);
  if (truth === undefined) return choose(undefined, children.at(-1), undefined, scope);
  return truth === (operator === "or") ? left : evaluate(children.at(-1), scope);
}
