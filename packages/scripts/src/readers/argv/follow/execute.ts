import type { Block, Exit, Node, Statement } from "../syntax/tree.js";
import { executeIf } from "./branches.js";
import { evaluate } from "./evaluate.js";
import { stopsScript } from "./failures.js";
import { executeEach, executeWhile } from "./loops.js";
import type { Run } from "./run.js";
import type { Scope } from "./scope.js";

const GIVES_CONSTANT = /^(?:return|\w+ ?=) ?(?:[\w.-]+|"[^"]*"|'[^']*')$/;

/** Follows a block. Only the statements that name something relevant are parsed. */
export function execute(block: Block, scope: Scope, run: Run): Exit | undefined {
  for (const statement of block) if (statement.isFunction) defineLate(statement, scope, run);
  const outer = run.context;
  let exit: Exit | undefined;
  for (const statement of block) {
    if (!statement.isFunction) exit = executeStatement(statement, scope, run);
    if (exit) break;
  }
  run.context = outer;
  return exit;
}

/** Defines a statement's names, leaving their values to be worked out if they are ever read. */
export function defineLate(statement: Statement, scope: Scope, run: Run): void {
  const define = () => {
    const { changes } = run;
    run.changes = undefined;
    run.within({ option: undefined, current: undefined }, () =>
      evaluate(statement.node(), scope, run),
    );
    run.changes = changes;
  };
  for (const name of statement.defines ?? [])
    scope.setLate(name, define, statement.isFunction ? statement.source : undefined);
}

function executeStatement(statement: Statement, scope: Scope, run: Run): Exit | undefined {
  const { source, defines, isForced } = statement;
  run.budget.spendOnText(source.length / 8);
  const word = /^(?:break|continue|return|throw)\b/.exec(source)?.[0];
  if (word === "break" || word === "continue") return word;
  if (word === "throw") return "stop";
  if (word && /^return(?: null| None| undefined)?$/.test(source)) {
    run.returned.push(null);
    return "return";
  }
  const isStop = stopsScript(source, scope);
  const isInOption = run.context.loop && run.context.option;
  // A constant that a function returns, or that a branch sets, may be an argument's default.
  const mayBeDefault = (word || (defines && run.changes)) && GIVES_CONSTANT.test(source);
  if (isForced || isInOption || mayBeDefault || scope.isRelevant(source)) {
    return executeNode(statement.node(), scope, run) ?? (isStop ? "stop" : undefined);
  }
  if (defines) defineLate(statement, scope, run);
  if (word) run.returned.push(undefined);
  return word ? "return" : isStop ? "stop" : undefined;
}

function executeNode(node: Node, scope: Scope, run: Run): Exit | undefined {
  switch (node.type) {
    case "if":
      return executeIf(node, scope, run);
    case "while":
      return executeWhile(node.test, node.body, scope, run);
    case "each":
      return executeEach(node, scope, run);
    case "block":
      return execute(node.body, scope, run);
    case "switch": {
      const exit = execute(node.body, scope, run);
      return exit === "break" ? undefined : exit;
    }
    case "exit": {
      const value = node.value && evaluate(node.value, scope, run);
      if (node.kind === "return") run.returned.push(value);
      return node.kind;
    }
    default:
      evaluate(node, scope, run);
      return undefined;
  }
}
