import type * as Babel from "@babel/types";
import { type Braces, type Span, statementsIn } from "../../../javascript/outline.js";
import { expressionTranslator, keyOf } from "./javascript-expressions.js";
import { JavaScriptSource } from "./javascript-source.js";
import { commentAbove, labelValue, variablesOf } from "./javascript-text.js";
import {
  arrow,
  type Block,
  constant,
  type FunctionNode,
  type Node,
  once,
  operation,
  type Statement,
  UNKNOWN,
} from "./tree.js";

const IS_MAIN =
  /^(?:require\.main|import\.meta|!module\.parent|is_?(?:main|direct|cli))|process\.argv\[1\]/i;
const LABEL = /(?:case\s*(?:"[^"\n]*"|'[^'\n]*'|[^:\n]{1,100})|default)\s*:/y;
const FUNCTION =
  /^(?:export )?(?:default )?(?:(?:async )?function\*? ?([\w$]+)|const ([\w$]+)(?::[^=]{1,80})? ?= ?(?:async ?)?(?:function\b|\w+ ?=>|\([^()]{0,200}\)(?::[^=]{1,80})? ?=>))/;
/** An import of a package that has nothing to do with arguments. */
const UNRELATED =
  /^(?:import [^"']*|(?:const|var) [^=]*= ?require\()["'](?!\.|(?:node:)?(?:util|process|path)["']|minimist|mri)[^"']*["']\)?$/;

/** The statements of a JavaScript or TypeScript file. Each is parsed only when its node is asked for. */
export function javascriptModule(path: string, whole: string): Block {
  const source = new JavaScriptSource(path, whole);
  const { text } = source;
  const sourceOf = ({ start, end }: Babel.Node) => text.slice(start ?? 0, end ?? 0);
  const from = expressionTranslator(fromFunction);

  function outlined(span: Span, braces: Braces): Statement {
    const code = text.slice(span.from, span.to);
    const node = once(() => statement(source.parse(span, braces)));
    const [, declared, name = declared] = FUNCTION.exec(code.slice(0, 400)) ?? [];
    if (!name) {
      const isUnrelated = code.length < 300 && UNRELATED.test(code);
      return isUnrelated
        ? { source: "", node: () => UNKNOWN }
        : { source: code, defines: variablesOf(code), node };
    }
    // Most functions are only looked up, so even a function's head is parsed only if it is followed.
    const parsed = once(() => functionIn(node()));
    const value: FunctionNode = {
      type: "function",
      source: code,
      comment: commentAbove(text, span.from),
      parameters: () => parsed()?.parameters() ?? [],
      body: () => parsed()?.body() ?? [],
    };
    const definition: Node = {
      type: "assign",
      target: { type: "name", name },
      value,
      binding: "declares",
    };
    return { source: code, defines: [name], isFunction: true, node: () => definition };
  }

  function block(node: Babel.Node | null | undefined): Block {
    if (!node) return [];
    if (node.type !== "BlockStatement")
      return [
        {
          source: sourceOf(node),
          defines: variablesOf(sourceOf(node)),
          node: once(() => statement(node)),
        },
      ];
    const braces = source.skippedIn(node);
    return braces
      ? statementsIn(text, braces).map((span) => outlined(span, braces))
      : node.body.flatMap(block);
  }

  function fromFunction(node: Babel.Function): FunctionNode {
    const { body, params, start } = node;
    if (body.type !== "BlockStatement") return arrow(sourceOf(node), params.map(from), from(body));
    return {
      type: "function",
      source: sourceOf(node),
      comment: commentAbove(text, start ?? 0),
      parameters: once(() => params.map(from)),
      body: once(() => block(body)),
    };
  }

  function declare(target: Babel.Node, value: Node): Node {
    return { type: "assign", target: from(target), value, binding: "declares" };
  }

  function statement(node: Babel.Node | null | undefined): Node {
    switch (node?.type) {
      case "ExportNamedDeclaration":
      case "ExportDefaultDeclaration":
        return statement(node.declaration);
      case "FunctionDeclaration":
        return node.id ? declare(node.id, fromFunction(node)) : UNKNOWN;
      case "VariableDeclaration":
        return {
          type: "list",
          items: node.declarations.map(({ id, init }) =>
            declare(id, init ? from(init) : constant(null)),
          ),
        };
      case "ImportDeclaration": {
        const nameOf = (one: Babel.Node) =>
          one.type === "ImportSpecifier" ? keyOf(one.imported) : undefined;
        return {
          type: "list",
          items: node.specifiers.map((one) =>
            declare(one.local, { type: "import", from: node.source.value, name: nameOf(one) }),
          ),
        };
      }
      case "ExpressionStatement":
        return from(node.expression);
      case "BlockStatement":
        return { type: "block", body: block(node) };
      case "IfStatement":
        if (IS_MAIN.test(sourceOf(node.test)))
          return { type: "block", body: block(node.consequent) };
        return {
          type: "if",
          test: from(node.test),
          yes: block(node.consequent),
          no: block(node.alternate),
        };
      case "SwitchStatement":
        return switchCases(from(node.discriminant), source.skippedIn(node));
      case "ForStatement":
      case "WhileStatement": {
        const loop: Node = { type: "while", test: from(node.test), body: block(node.body) };
        const start = node.type === "ForStatement" ? block(node.init) : [];
        return {
          type: "block",
          body: [...start, { source: "", node: () => loop }].map((one) => ({
            ...one,
            isForced: true,
          })),
        };
      }
      case "ForOfStatement": {
        const target =
          node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left;
        return {
          type: "each",
          target: from(target),
          list: from(node.right),
          body: block(node.body),
        };
      }
      case "TryStatement":
        return { type: "block", body: block(node.block) };
      case "ReturnStatement":
        return {
          type: "exit",
          kind: "return",
          value: node.argument ? from(node.argument) : constant(null),
        };
      default:
        return from(node);
    }
  }

  /** A `switch` as a chain of `if`s. */
  function switchCases(subject: Node, braces: Braces | undefined): Node {
    const arms: { labels: string[]; body: Statement[] }[] = [];
    for (const span of braces ? statementsIn(text, braces, LABEL) : []) {
      const code = text.slice(span.from, span.to);
      const last = arms.at(-1);
      if (!/^(?:case|default)\b/.test(code)) last?.body.push(...unwrapped(span, braces as Braces));
      else if (last?.body.length === 0) last.labels.push(code);
      else arms.push({ labels: [code], body: [] });
    }
    let chain: Block =
      arms.find(({ labels }) => labels.some((label) => label.startsWith("default")))?.body ?? [];
    for (const { labels, body } of arms.reverse()) {
      const [first, ...others] = labels.flatMap((label) =>
        label.startsWith("case") ? operation("==", subject, labelValue(label)) : [],
      );
      if (!first) continue;
      const node: Node = {
        type: "if",
        test: others.reduce((left, right) => operation("||", left, right), first),
        yes: body,
        no: chain,
      };
      chain = [{ source: "if", isForced: true, node: () => node }];
    }
    return { type: "switch", body: chain };
  }

  /** The statements of a case, which may have braces around them. */
  function unwrapped(span: Span, braces: Braces): Block {
    const inner =
      text[span.from] === "{" ? braces.inner.find((one) => one.from === span.from + 1) : undefined;
    return inner
      ? statementsIn(text, inner).map((one) => outlined(one, inner))
      : [outlined(span, braces)];
  }

  return statementsIn(text, source.file).map((span) => outlined(span, source.file));
}

/** The function that a translated declaration defines. */
function functionIn(node: Node | undefined): FunctionNode | undefined {
  if (node?.type === "list") return functionIn(node.items[0]);
  return node?.type === "assign" && node.value.type === "function" ? node.value : undefined;
}
