import type * as Babel from "@babel/types";
import { parseAbridged, parseSource } from "../../../javascript/syntax.js";
import { withoutFunctionBodies } from "./function-bodies.js";
import { expressionTranslator, keyOf } from "./javascript-expressions.js";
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
  /^(?:require\.main|import\.meta|module\.parent|!module\.parent|is_?(?:main|direct|cli))|process\.argv\[1\]/i;
const COMMENT_ABOVE = /(?:\/\*\*?((?:(?!\*\/)[\s\S])*)\*\/|\/\/(.*))\s*$/;

/** The statements of a JavaScript or TypeScript file. A long function is parsed when it is called. */
export function javascriptModule(path: string, text: string): Block {
  const { source, statements } = parseAbridged({ path, text }, withoutFunctionBodies);
  return translate(path, text, source.text, statements);
}

/** `parsed` is the text that `statements` come from: `text`, with some bodies blanked. */
function translate(
  path: string,
  text: string,
  parsed: string,
  statements: readonly Babel.Node[],
): Block {
  const sourceOf = ({ start, end }: Babel.Node) => text.slice(start ?? 0, end ?? 0);
  const from = expressionTranslator(fromFunction);

  function fromFunction(node: Babel.Function): FunctionNode {
    const [source, { body }, start] = [sourceOf(node), node, node.start ?? 0];
    if (body.type !== "BlockStatement") return arrow(source, node.params.map(from), from(body));
    const above = text.slice(Math.max(0, start - 400), text.lastIndexOf("\n", start) + 1);
    const [, long, short] = (/(?:\*\/|\/\/.*)\n$/.test(above) && COMMENT_ABOVE.exec(above)) || [];
    const readBody = () => {
      const inner = sourceOf(body).slice(1, -1);
      const isBlanked = body.body.length === 0 && parsed !== text;
      return isBlanked
        ? translate(path, inner, inner, parseSource({ path, text: inner }))
        : block(body);
    };
    return {
      type: "function",
      source,
      comment: long ?? short,
      parameters: once(() => node.params.map(from)),
      body: once(readBody),
    };
  }

  function block(node: Babel.Node | null | undefined): Block {
    if (!node) return [];
    if (node.type === "BlockStatement") return node.body.flatMap(block);
    if (node.type === "ExportNamedDeclaration" || node.type === "ExportDefaultDeclaration")
      return block(node.declaration);
    if (node.type === "VariableDeclaration") return node.declarations.map(declaration);
    if (node.type === "ImportDeclaration") {
      return node.specifiers.map((one) => {
        const name = one.type === "ImportSpecifier" ? keyOf(one.imported) : undefined;
        return definition("", one.local, () => ({ type: "import", from: node.source.value, name }));
      });
    }
    if (node.type === "FunctionDeclaration" && node.id) {
      return [
        { ...definition(sourceOf(node), node.id, () => fromFunction(node)), isFunction: true },
      ];
    }
    return [{ source: sourceOf(node), node: once(() => statement(node)) }];
  }

  function declaration(node: Babel.VariableDeclarator): Statement {
    const value = () => (node.init ? from(node.init) : constant(null));
    return {
      ...definition(sourceOf(node), node.id, value),
      isFunction: /Function/.test(node.init?.type ?? ""),
    };
  }

  function definition(source: string, id: Babel.Node, value: () => Node): Statement {
    const names =
      id.type === "ObjectPattern"
        ? id.properties.map((one) => ("value" in one ? one.value : one))
        : [id];
    const node = (): Node => ({
      type: "assign",
      target: from(id),
      value: value(),
      binding: "declares",
    });
    return { source, defines: names.flatMap((name) => keyOf(name) ?? []), node: once(node) };
  }

  function statement(node: Babel.Node): Node {
    switch (node.type) {
      case "ExpressionStatement":
        return from(node.expression);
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
        return switchCases(from(node.discriminant), node.cases);
      case "ForStatement":
      case "WhileStatement": {
        const loop: Node = { type: "while", test: from(node.test), body: block(node.body) };
        const start = node.type === "ForStatement" ? block(node.init) : [];
        return { type: "block", body: [...start, { source: sourceOf(node), node: () => loop }] };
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
  function switchCases(subject: Node, cases: readonly Babel.SwitchCase[]): Node {
    let chain: Block = [];
    const arms: { test: Node; yes: Block }[] = [];
    let tests: Node[] = [];
    let isDefault = false;
    for (const { test, consequent } of cases) {
      if (test) tests.push(operation("==", subject, from(test)));
      else isDefault = true;
      if (consequent.length === 0) continue;
      const body = consequent.flatMap(block);
      if (isDefault) chain = body;
      if (tests.length > 0)
        arms.push({ test: tests.reduce((left, right) => operation("||", left, right)), yes: body });
      [tests, isDefault] = [[], false];
    }
    for (const { test, yes } of arms.reverse()) {
      const node: Node = { type: "if", test, yes, no: chain };
      chain = [{ source: "if", isForced: true, node: () => node }];
    }
    return chain.length > 0 ? { type: "switch", body: chain } : UNKNOWN;
  }

  return statements.flatMap(block);
}
