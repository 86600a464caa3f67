import type { Syntax } from "./syntax.js";

const NO_CHILDREN: readonly Syntax[] = [];
const MAX_DEPTH = 8;
/** A name, a decimal number, a string with no backslash, or punctuation. */
const TOKEN =
  /[A-Za-z_]\w*|(?:0|[1-9]\d*)(?:\.\d+)?|"""[^\\]*?"""|"[^"\\\n]*"|'[^'\\\n]*'|[.,=()[\]]/y;
const CONSTANTS = new Map([
  ["True", "Boolean"],
  ["False", "Boolean"],
  ["None", "None"],
]);
const KEYWORDS = new Set(
  `and as assert async await break class continue def del elif else except finally for from global
  if import in is lambda nonlocal not or pass print raise return try while with yield`.split(/\s+/),
);

/**
 * The tree that Lezer gives for a statement made only of names, plain literals, lists and calls,
 * such as `p.add_argument("--cups", type=int)`; `undefined` for anything else. Most statements that
 * matter are of this kind, and this reads them several times faster.
 */
export function parsePlainStatement(source: string): Syntax | undefined {
  const tokens = tokenise(source);
  if (!tokens) return undefined;
  let next = 0;

  const take = (type: string) => (tokens[next]?.type === type ? tokens[next++] : undefined);

  function join(type: string, children: Syntax[]): Syntax {
    const { from } = children[0] as Syntax;
    const last = children[children.length - 1] as Syntax;
    return { type, text: source.slice(from, last.from + last.text.length), from, children };
  }

  /** Takes `name =` into `children`, if that comes next. */
  function takeTarget(children: Syntax[]): boolean {
    if (tokens?.[next]?.type !== "VariableName" || tokens[next + 1]?.text !== "=") return false;
    children.push(tokens[next++] as Syntax, tokens[next++] as Syntax);
    return true;
  }

  function readBrackets(type: string, opener: Syntax, closer: string, depth: number) {
    const children = [opener];
    while (tokens?.[next]?.type !== closer) {
      if (type === "ArgList") takeTarget(children);
      const item = readExpression(depth + 1);
      if (!item) return undefined;
      children.push(item);
      const comma = take(",");
      if (!comma) break;
      children.push(comma);
    }
    const end = take(closer);
    return end && join(type, [...children, end]);
  }

  function readExpression(depth: number): Syntax | undefined {
    if (depth > MAX_DEPTH) return undefined;
    const bracket = take("[");
    if (bracket) return readBrackets("ArrayExpression", bracket, "]", depth);
    let node = take("VariableName");
    if (!node) return take("String") ?? take("Number") ?? take("Boolean") ?? take("None");
    for (let mark = take(".") ?? take("("); mark; mark = take(".") ?? take("(")) {
      const isCall = mark.type === "(";
      const rest = isCall ? readBrackets("ArgList", mark, ")", depth) : take("PropertyName");
      if (!rest) return undefined;
      node = isCall
        ? join("CallExpression", [node, rest])
        : join("MemberExpression", [node, mark, rest]);
    }
    return node;
  }

  const children: Syntax[] = [];
  const type = takeTarget(children) ? "AssignStatement" : "ExpressionStatement";
  const value = readExpression(0);
  return value && next === tokens.length ? join(type, [...children, value]) : undefined;
}

/** A line break can only be inside brackets, since `source` is one statement. */
function tokenise(source: string): Syntax[] | undefined {
  const tokens: Syntax[] = [];
  for (let from = 0, previous = ""; from < source.length; ) {
    if (source[from] === " " || source[from] === "\n") {
      from++;
      continue;
    }
    TOKEN.lastIndex = from;
    if (!TOKEN.test(source)) return undefined;
    const text = source.slice(from, TOKEN.lastIndex);
    const type = typeOf(text, previous);
    if (!type) return undefined;
    tokens.push({ type, text, from, children: NO_CHILDREN });
    from += text.length;
    previous = type;
  }
  return tokens;
}

function typeOf(token: string, previous: string): string | undefined {
  const first = token.charAt(0);
  if (first === '"' || first === "'") return "String";
  if (first === "=") return "AssignOp";
  if (".,()[]".includes(first)) return first;
  if (first <= "9") return "Number";
  if (previous === ".") return "PropertyName";
  return KEYWORDS.has(token) ? undefined : (CONSTANTS.get(token) ?? "VariableName");
}
