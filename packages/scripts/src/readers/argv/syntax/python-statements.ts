import { endOf, type Statement as Outlined, outline } from "../../../python/outline.js";
import { nameOfDefinition } from "../../../python/relevance.js";
import { inside, parseStatement } from "../../../python/syntax.js";
import { Unreadable } from "../../../reading/budget.js";
import { fromParameters, fromPython, fromTuple } from "./python-expressions.js";
import {
  type Block,
  callMethod,
  constant,
  type Node,
  once,
  operation,
  type Statement,
  UNKNOWN,
} from "./tree.js";

const DOCSTRING = /^r?("""|'''|"|')([\s\S]*)\1\s*$/;
const CONTINUES = /^(?:elif|else|except|finally)$/;

/** The statements of a Python file. Each is parsed only when its node is asked for. */
export function pythonModule(text: string): Block {
  const headOf = ({ from, to }: Outlined) => text.slice(from, to);

  function parseHead(clause: Outlined) {
    return parseStatement(`${headOf(clause).replace(/^el(?=if\b)/, "")}:0`)?.children ?? [];
  }

  function block(outlined: readonly Outlined[] = []): Block {
    const groups: Outlined[][] = [];
    for (const statement of outlined) {
      if (!CONTINUES.test(statement.keyword ?? "") || !groups.at(-1)?.push(statement)) {
        groups.push([statement]);
      }
    }
    return groups.map(statement);
  }

  /** `clauses` is a simple statement, or a compound one with its `elif`, `else` and the like. */
  function statement(clauses: readonly Outlined[]): Statement {
    const first = clauses[0] as Outlined;
    const source = text.slice(first.from, endOf(clauses.at(-1) as Outlined));
    if (first.keyword === "def") {
      const name = nameOfDefinition(text, first);
      return {
        source,
        defines: [name],
        isFunction: true,
        node: once(() => define(name, first, source)),
      };
    }
    if (first.keyword) return { source, node: once(() => compound(first, clauses.slice(1))) };
    const name = first.assignments === 1 ? /^(\w+)[ \t]*(?::[^=]*)?=/.exec(source)?.[1] : undefined;
    return { source, defines: name ? [name] : undefined, node: once(() => simple(source)) };
  }

  function define(name: string, clause: Outlined, source: string): Node {
    const parameters = once(() =>
      headOf(clause).endsWith("()")
        ? []
        : fromParameters(inside(parseHead(clause).find(({ type }) => type === "ParamList"))),
    );
    const comment = clause.body?.[0] && DOCSTRING.exec(headOf(clause.body[0]))?.[2];
    const value: Node = {
      type: "function",
      source,
      comment,
      parameters,
      body: once(() => block(clause.body)),
    };
    return { type: "assign", target: { type: "name", name }, value, binding: "declares" };
  }

  function compound(clause: Outlined, rest: readonly Outlined[]): Node {
    const body = block(clause.body);
    switch (clause.keyword) {
      case "if":
      case "elif": {
        if (/^if __name__ == ["']__main__["']$/.test(headOf(clause)))
          return { type: "block", body };
        const no = rest[0]?.keyword === "elif" ? [statement(rest)] : block(rest[0]?.body);
        return {
          type: "if",
          test: plainTest(headOf(clause)) ?? fromPython(parseHead(clause)[1]),
          yes: body,
          no,
        };
      }
      case "while":
        return { type: "while", test: fromPython(parseHead(clause)[1]), body };
      case "for": {
        const head = parseHead(clause);
        const [start, middle] = ["for", "in"].map((word) =>
          head.findIndex(({ type }) => type === word),
        ) as [number, number];
        return {
          type: "each",
          target: fromTuple(head.slice(start + 1, middle)),
          list: fromTuple(head.slice(middle + 1, -1)),
          body,
        };
      }
      case "with": {
        const source = headOf(clause);
        const head = {
          source,
          node: once((): Node => ({ type: "other", items: parseHead(clause).map(fromPython) })),
        };
        return { type: "block", body: [head, ...body] };
      }
      case "try": {
        // Catching a missing argument is another way to test for it.
        const handler = rest.find((one) => headOf(one).includes("IndexError"));
        return handler
          ? { type: "if", test: UNKNOWN, yes: body, no: block(handler.body) }
          : { type: "block", body };
      }
      case "match":
        return matchCases(expression(headOf(clause).slice("match".length)), clause.body ?? []);
      default:
        return UNKNOWN;
    }
  }

  function matchCases(subject: Node, [first, ...rest]: readonly Outlined[]): Node {
    if (!first) return UNKNOWN;
    const pattern = headOf(first).slice("case".length).trim();
    if (pattern === "_") return { type: "block", body: block(first.body) };
    if (!/^["'\d]/.test(pattern))
      throw new Unreadable("it matches its arguments against patterns", first.from);
    const test = pattern
      .split("|")
      .map((value) => operation("==", subject, expression(value)))
      .reduce((left, right) => operation("||", left, right));
    const isLast = rest.length === 0 || /^case +_$/.test(headOf(rest[0] as Outlined));
    const no = isLast
      ? block(rest[0]?.body)
      : [{ source: "if", node: once(() => matchCases(subject, rest)), isForced: true }];
    return { type: "if", test, yes: block(first.body), no };
  }

  return block(outline(text));
}

/** The commonest condition, `if command == "brew"`, needs no parser. */
function plainTest(head: string): Node | undefined {
  const [, name, word = ""] = /^(?:el)?if (\w+) == ["']([\w:-]*)["']$/.exec(head) ?? [];
  return name ? operation("==", { type: "name", name }, constant(word)) : undefined;
}

function expression(source: string): Node {
  return fromTuple(parseStatement(source.trim())?.children ?? []);
}

function simple(source: string): Node {
  if (/^(?:import|from|global|nonlocal|["'@])/.test(source) && !/^\w+ *[=(.[]/.test(source))
    return UNKNOWN;
  const syntax = parseStatement(source);
  const children = syntax?.children ?? [];
  switch (syntax?.type) {
    case "ReturnStatement":
      return {
        type: "exit",
        kind: "return",
        value: children[1] ? fromTuple(children.slice(1)) : constant(null),
      };
    case "RaiseStatement":
      return {
        type: "exit",
        kind: "stop",
        value: source.includes("SystemExit") ? fromPython(children[1]) : undefined,
      };
    case "AssignStatement": {
      const nodes = children.filter(({ type }) => type !== "TypeDef");
      const [first, last] = [nodes.findIndex(isEquals), nodes.findLastIndex(isEquals)];
      if (first < 0) return UNKNOWN;
      return {
        type: "assign",
        target: fromTuple(nodes.slice(0, first)),
        value: fromTuple(nodes.slice(last + 1)),
        binding: "local",
      };
    }
    case "UpdateStatement": {
      const target = fromPython(children[0]);
      const value = operation(
        children[1]?.text.slice(0, -1) ?? "",
        target,
        fromTuple(children.slice(2)),
      );
      return { type: "assign", target, value, binding: "local" };
    }
    case "DeleteStatement": {
      const item = fromPython(children[1]);
      if (item.type === "member") return callMethod(item.owner, "splice", item.key, constant(1));
      const isSlice = item.type === "call" && item.callee.type === "member";
      return isSlice ? callMethod(item.callee.owner, "splice", ...item.args) : UNKNOWN;
    }
    case "ExpressionStatement":
      return fromTuple(children);
    default:
      if (!syntax && source.includes("argv"))
        throw new Unreadable("a statement that reads its arguments could not be parsed");
      return UNKNOWN;
  }
}

function isEquals({ type }: { type: string }): boolean {
  return type === "AssignOp";
}
