import type { ForXStatement, IfStatement, Node } from "@babel/types";
import { evaluate } from "./evaluate.js";
import { defineClass, defineFunction, isOfInterest } from "./functions.js";
import { requireForEffect } from "./modules.js";
import { bindPattern } from "./patterns.js";
import type { Scope } from "./scope.js";
import { ObjectValue, truthOf, UNKNOWN, type Value } from "./values.js";

/** How a block was left, where it did not run to its end. */
type Exit = "return" | "throw" | "break" | "continue" | undefined;

/** Where a block runs, and every value that it may have returned. */
export interface Frame {
  readonly scope: Scope;
  readonly returned: Value[];
}

export function executeBlock(statements: readonly Node[], frame: Frame): Exit {
  const { scope } = frame;
  scope.run.budget.spend(statements.length);
  for (const statement of statements) {
    const node = "declaration" in statement ? statement.declaration : statement;
    if (node?.type !== "FunctionDeclaration" || !node.id) continue;
    scope.declare(node.id.name, defineFunction(node, scope));
  }
  for (const statement of statements) {
    const exit = execute(statement, frame);
    if (exit) return exit;
  }
  return undefined;
}

function execute(node: Node | null | undefined, frame: Frame): Exit {
  const { scope } = frame;
  switch (node?.type) {
    case "ExpressionStatement":
      if (!requireForEffect(node.expression, scope)) evaluate(node.expression, scope);
      break;
    case "VariableDeclaration":
      for (const { id, init } of node.declarations) {
        bindPattern(id, evaluate(init, scope), scope, "declare");
      }
      break;
    case "ClassDeclaration":
      if (node.id) scope.declare(node.id.name, defineClass(node, scope));
      break;
    case "TSEnumDeclaration": {
      const members = node.members.map(({ id, initializer }): [string, Value] => [
        id.type === "Identifier" ? id.name : id.value,
        initializer ? evaluate(initializer, scope) : UNKNOWN,
      ]);
      scope.declare(node.id.name, new ObjectValue(members));
      break;
    }
    case "ExportNamedDeclaration":
      return execute(node.declaration, frame);
    case "ExportDefaultDeclaration": {
      execute(node.declaration, frame);
      const exports = scope.get("exports");
      const value = evaluate(node.declaration, scope);
      if (exports instanceof ObjectValue) exports.properties.set("default", value);
      break;
    }
    case "BlockStatement":
      return executeBlock(node.body, { ...frame, scope: scope.child() });
    case "IfStatement":
      return executeIf(node, frame);
    case "ForOfStatement":
    case "ForInStatement":
      return executeLoop(node, frame);
    case "ForStatement":
    case "WhileStatement":
    case "DoWhileStatement":
      scope.run.conditionally(() => execute(node.body, frame));
      break;
    case "SwitchStatement":
      for (const { consequent } of node.cases) {
        scope.run.conditionally(() => executeBlock(consequent, frame));
      }
      break;
    case "TryStatement": {
      const exit = execute(node.block, frame);
      const handled = scope.run.conditionally(() => execute(node.handler?.body, frame));
      return execute(node.finalizer, frame) ?? (exit === "throw" ? handled : exit);
    }
    case "ReturnStatement":
      frame.returned.push(evaluate(node.argument, scope));
      return "return";
    case "ThrowStatement":
      return "throw";
    case "BreakStatement":
      return "break";
    case "ContinueStatement":
      return "continue";
  }
  return undefined;
}

function executeIf({ test, consequent, alternate }: IfStatement, frame: Frame): Exit {
  const isTaken = truthOf(evaluate(test, frame.scope));
  if (isTaken !== undefined) return execute(isTaken ? consequent : alternate, frame);
  const [first, second] = frame.scope.run.conditionally(() => [
    execute(consequent, frame),
    execute(alternate, frame),
  ]);
  return second && first;
}

function executeLoop(loop: ForXStatement, frame: Frame): Exit {
  const { scope } = frame;
  const { left, body } = loop;
  const target = left.type === "VariableDeclaration" ? left.declarations[0]?.id : left;
  const turn = (item: Value) => {
    const inner = scope.child();
    if (target) bindPattern(target, item, inner, "declare");
    return execute(body, { ...frame, scope: inner });
  };
  const over = evaluate(loop.right, scope);
  const keys = over instanceof ObjectValue ? [...over.properties.keys()] : undefined;
  const items = loop.type === "ForInStatement" ? keys : over;
  // A long loop that only computes would use up the budget for nothing.
  if (!Array.isArray(items) || (items.length > 64 && !isOfInterest(body, scope))) {
    scope.run.conditionally(() => turn(UNKNOWN));
    return undefined;
  }
  for (const item of [...items]) {
    const exit = turn(item);
    if (exit === "break") break;
    if (exit === "return" || exit === "throw") return exit;
  }
  return undefined;
}
