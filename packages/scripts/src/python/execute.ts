import { assignTargets } from "./assign.js";
import { defineClass, itemsOf } from "./classes.js";
import { evaluate, evaluateTuple } from "./evaluate.js";
import { decorate, defineFunction } from "./functions.js";
import type { Statement } from "./outline.js";
import { nameOfDefinition } from "./relevance.js";
import type { Scope } from "./scope.js";
import { executeSimple } from "./simple-statements.js";
import { readString } from "./strings.js";
import { FIRST_WORD, truthOf, type Value } from "./values.js";

/** How a block was left, where it did not run to its end. */
export type Exit = "return" | "raise" | "break" | "continue" | undefined;

/** Where a block runs, and every value that it may have returned. */
export interface Frame {
  readonly scope: Scope;
  readonly returned: Value[];
}

export function executeBlock(block: readonly Statement[] | undefined, frame: Frame): Exit {
  const { scope } = frame;
  let decorators: Statement[] = [];
  for (let index = 0; block && index < block.length; index++) {
    const statement = block[index] as Statement;
    const { keyword } = statement;
    scope.run.budget.spend();
    let exit: Exit;
    if (keyword === "def" || keyword === "class") {
      const name = nameOfDefinition(scope.run.text, statement);
      if (keyword === "class") scope.setLate(name, () => defineClass(statement, scope));
      else scope.set(name, decorate(defineFunction(statement, scope), decorators, scope));
      decorators = [];
    } else if (keyword === "if") {
      const clauses = [statement];
      while (/^el/.test(block[index + 1]?.keyword ?? "")) clauses.push(block[++index] as Statement);
      exit = executeIf(clauses, frame);
    } else if (keyword) exit = executeClause(statement, frame);
    else if (scope.run.text[statement.from] === "@") decorators.push(statement);
    else exit = executeSimple(statement, frame);
    if (exit) return exit;
  }
  return undefined;
}

function executeClause(clause: Statement, frame: Frame): Exit {
  switch (clause.keyword) {
    case "for":
      return executeFor(clause, frame);
    case "except":
    case "while":
    case "case":
      frame.scope.conditionally(() => executeBlock(clause.body, frame));
      return undefined;
    case "with":
      for (const [, name = ""] of frame.scope.run.sourceOf(clause).matchAll(/ as (\w+)/g)) {
        frame.scope.set(name, undefined);
      }
      return executeBlock(clause.body, frame);
    default:
      return executeBlock(clause.body, frame);
  }
}

/** Follows every branch that may be taken. */
function executeIf(clauses: readonly Statement[], frame: Frame): Exit {
  const { scope } = frame;
  const exits: Exit[] = [];
  for (const [index, clause] of clauses.entries()) {
    const isTaken = clause.keyword === "else" || decide(clause, scope);
    if (isTaken === false) scope.run.settled.add(clause);
    else if (isTaken && exits.length === 0) {
      for (const other of clauses.slice(index + 1)) scope.run.settled.add(other);
      return executeBlock(clause.body, frame);
    } else exits.push(executeConditionally(clause, frame));
    if (isTaken) return exits.every(Boolean) ? exits[0] : undefined;
  }
  return undefined;
}

function executeConditionally(clause: Statement, frame: Frame): Exit {
  const { run } = frame.scope;
  const { firstWord } = run;
  run.firstWord = firstWordOf(clause, frame.scope) ?? firstWord;
  const exit = frame.scope.conditionally(() => executeBlock(clause.body, frame));
  run.firstWord = firstWord;
  return exit;
}

/** The word in a condition such as `sys.argv[1] == "brew"`. */
function firstWordOf(clause: Statement, scope: Scope): string | undefined {
  if (clause.keyword === "else") return undefined;
  let test = scope.run.parse(clause)?.children[1];
  if (test?.children[1]?.type === "and") test = test.children[2];
  const [left, operator, right] = test?.children ?? [];
  if (operator?.text !== "==" || right?.type !== "String" || left?.text.includes("(")) {
    return undefined;
  }
  return evaluate(left, scope) === FIRST_WORD ? readString(right.text) : undefined;
}

function decide(clause: Statement, scope: Scope): boolean | undefined {
  if (/^if __name__ == ["']__main__["']$/.test(scope.run.sourceOf(clause))) return true;
  return truthOf(evaluate(scope.run.parse(clause)?.children[1], scope));
}

function executeFor(loop: Statement, frame: Frame): Exit {
  const { scope } = frame;
  const header = scope.run.parse(loop)?.children ?? [];
  const middle = header.findIndex(({ type }) => type === "in");
  const targets = header.slice(header[0]?.type === "async" ? 2 : 1, middle);
  const items = scope.run.relevance.matters(loop)
    ? itemsOf(evaluateTuple(header.slice(middle + 1, -1), scope))
    : undefined;
  if (!items) {
    scope.conditionally(() => {
      assignTargets(targets, undefined, scope);
      executeBlock(loop.body, frame);
    });
  }
  for (const item of [...(items ?? [])]) {
    assignTargets(targets, item, scope);
    const exit = executeBlock(loop.body, frame);
    if (exit === "break") break;
    if (exit === "return" || exit === "raise") return exit;
  }
  return undefined;
}
