import { readString } from "../../../python/strings.js";
import { inside, type Syntax, splitAtCommas } from "../../../python/syntax.js";
import {
  arrow,
  callMethod,
  constant,
  type Entry,
  member,
  type Node,
  operation,
  UNKNOWN,
} from "./tree.js";

const METHODS = new Map(
  Object.entries({
    startswith: "startsWith",
    index: "indexOf",
    append: "push",
    lower: "toLowerCase",
    upper: "toUpperCase",
    strip: "trim",
    count: "includes",
  }),
);
const OPERATORS = new Map(Object.entries({ and: "&&", or: "||", is: "==", "is not": "!=" }));

/** Translates a Python expression. */
export function fromPython(node: Syntax | undefined): Node {
  if (!node) return UNKNOWN;
  const { children, text } = node;
  switch (node.type) {
    case "VariableName":
      return { type: "name", name: text };
    case "String":
      return constant(readString(text));
    case "Number":
      return constant(Number(text.replaceAll("_", "")));
    case "Boolean":
    case "None":
      return constant(text === "None" ? null : text === "True");
    case "FormatString":
      return fromFormatString(node);
    case "CallExpression":
      return fromCall(node);
    case "MemberExpression":
      return fromMember(node);
    case "ParenthesizedExpression":
    case "AwaitExpression":
      return fromPython(children[1]);
    case "ArrayExpression":
    case "TupleExpression":
    case "SetExpression":
      return { type: "list", items: splitAtCommas(inside(node)).map(fromItem) };
    case "DictionaryExpression":
      return { type: "object", entries: splitAtCommas(inside(node)).map(fromEntry) };
    case "ComprehensionExpression":
    case "ArrayComprehensionExpression":
    case "SetComprehensionExpression":
      return fromComprehension(inside(node), text, "map");
    case "LambdaExpression": {
      const parameters = children.find(({ type }) => type === "ParamList")?.children ?? [];
      return arrow(text, fromParameters(parameters), fromPython(children.at(-1)));
    }
    case "NamedExpression":
      return {
        type: "assign",
        target: fromPython(children[0]),
        value: fromPython(children[2]),
        binding: "local",
      };
    case "ConditionalExpression":
      return {
        type: "choice",
        test: fromPython(children[2]),
        yes: fromPython(children[0]),
        no: fromPython(children[4]),
      };
    case "UnaryExpression": {
      const operand = fromPython(children[1]);
      return children[0]?.text === "not"
        ? { type: "not", operand }
        : operation("-", constant(0), operand);
    }
    case "BinaryExpression":
      return fromBinary(children);
    default:
      return { type: "other", items: children.map(fromPython) };
  }
}

/** One expression, or a list of those that commas part. */
export function fromTuple(nodes: readonly Syntax[]): Node {
  if (nodes.length === 1) return fromPython(nodes[0]);
  return { type: "list", items: splitAtCommas(nodes).map(fromItem) };
}

export function fromParameters(nodes: readonly Syntax[]): Node[] {
  return splitAtCommas(nodes).flatMap((group): Node[] => {
    const name = group.find(({ type }) => type === "VariableName");
    if (!name || group[0]?.text === "**") return [];
    const target = fromPython(name);
    if (group[0]?.text === "*") return [{ type: "spread", operand: target }];
    const hasDefault = group.at(-2)?.type === "AssignOp";
    return [hasDefault ? { type: "assign", target, value: fromPython(group.at(-1)) } : target];
  });
}

function fromItem([first, starred]: readonly Syntax[]): Node {
  return starred ? { type: "spread", operand: fromPython(starred) } : fromPython(first);
}

function fromEntry(group: readonly Syntax[]): Entry {
  const key = group[0]?.type === "String" ? readString(group[0].text) : undefined;
  return [key, fromPython(group.at(-1))];
}

function fromFormatString({ text, from, children }: Syntax): Node {
  const items: Node[] = [];
  let at = text.search(/["']/) + 1;
  for (const field of children.filter(({ type }) => type === "FormatReplacement")) {
    items.push(constant(text.slice(at, field.from - from)), fromPython(field.children[1]));
    at = field.from - from + field.text.length;
  }
  return { type: "text", items: [...items, constant(text.slice(at, -1))] };
}

function fromBinary(children: readonly Syntax[]): Node {
  const operator = children
    .slice(1, -1)
    .map(({ text }) => text)
    .join(" ");
  const [left, right] = [fromPython(children[0]), fromPython(children.at(-1))];
  if (!operator.endsWith("in")) return operation(OPERATORS.get(operator) ?? operator, left, right);
  const test = callMethod(right, "includes", left);
  return operator === "in" ? test : { type: "not", operand: test };
}

function fromMember({ children: [first, second, third] }: Syntax): Node {
  const owner = fromPython(first);
  if (second?.type === ".") return member(owner, third?.text ?? "");
  const keys = inside(second);
  if (keys[0]?.type !== "Slice") return { type: "member", owner, key: fromTuple(keys) };
  const parts = keys[0].children;
  if (parts.filter(({ type }) => type === ":").length > 1) return callMethod(owner, "stride");
  const start = parts[0]?.type === ":" ? constant(0) : fromPython(parts[0]);
  const end = parts.at(-1)?.type === ":" ? [] : [fromPython(parts.at(-1))];
  return callMethod(owner, "slice", start, ...end);
}

function fromCall({ children: [target, list], text }: Syntax): Node {
  const callee = fromPython(target);
  const name = callee.type === "name" ? callee.name : "";
  const groups = splitAtCommas(inside(list));
  const [only] = groups[0] ?? [];
  const isBare = inside(list).some(({ type }) => type === "for");
  if (isBare || only?.type === "ComprehensionExpression") {
    const method = name === "any" ? "some" : name === "next" ? "find" : "map";
    const result = fromComprehension(inside(isBare ? list : only), text, method);
    if (method === "map") return fromPlainCall(callee, [result], []);
    return isBare || !groups[1] ? result : operation("??", result, fromItem(groups[1]));
  }
  const isNamed = (group: Syntax[]) => group[1]?.type === "AssignOp";
  const named = groups
    .filter(isNamed)
    .map((group): Entry => [group[0]?.text, fromPython(group[2])]);
  return fromPlainCall(callee, groups.filter((group) => !isNamed(group)).map(fromItem), named);
}

function fromPlainCall(callee: Node, args: Node[], named: Entry[]): Node {
  const [first = UNKNOWN, second] = args;
  if (callee.type === "name") {
    if (callee.name === "len") return member(first, "length");
    if (callee.name === "enumerate") return callMethod(first, "entries", ...args.slice(1));
    if (callee.name === "map" && second) return callMethod(second, "map", first);
    if (callee.name === "next") return callMethod(first, "shift");
  }
  if (callee.type !== "member" || callee.key.type !== "constant")
    return { type: "call", callee, args, named };
  const { owner } = callee;
  const method = String(callee.key.value);
  if (method === "join" && args.length === 1) return callMethod(first, "join", owner);
  if (method === "pop" && first.type === "constant" && first.value === 0)
    return callMethod(owner, "shift");
  if (method === "get" && args.length > 0) {
    return operation("??", { type: "member", owner, key: first }, second ?? constant(null));
  }
  return { type: "call", callee: member(owner, METHODS.get(method) ?? method), args, named };
}

/** `element for target in list if test`, as calls of `filter` and of `method`. */
function fromComprehension(nodes: readonly Syntax[], source: string, method: string): Node {
  const indexOf = (keyword: string) => nodes.findIndex(({ type }) => type === keyword);
  const [start, middle, end] = [indexOf("for"), indexOf("in"), indexOf("if")];
  const parameters = [fromTuple(nodes.slice(start + 1, middle))];
  const list = fromPython(nodes[middle + 1]);
  const element = arrow(source, parameters, fromPython(nodes[0]));
  if (end < 0) return callMethod(list, method, element);
  const test = arrow(source, parameters, fromPython(nodes[end + 1]));
  if (method === "find") return callMethod(list, "find", test, element);
  return callMethod(callMethod(list, "filter", test), method, element);
}
