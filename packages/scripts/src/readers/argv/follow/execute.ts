import { Unreadable } from "../../../reading/budget.js";
import type { Block, Exit, If, Node, Statement } from "../syntax/tree.js";
import { merge, use } from "./arguments.js";
import { evaluate, evaluateTest } from "./evaluate.js";
import { type Facts, namesSomething } from "./facts.js";
import { isFailure, stopsScript } from "./failures.js";
import { ACTS_ALONE, wordOfStep } from "./findings.js";
import { executeEach, executeWhile } from "./loops.js";
import type { Context, Run } from "./run.js";
import type { Scope } from "./scope.js";
import { is, type Value } from "./values.js";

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
  const isStop = stopsScript(source, scope);
  const isInOption = run.context.loop && run.context.option;
  const isRelevant = scope.isRelevant(source);
  if (
    isForced ||
    isRelevant ||
    isInOption ||
    (word && source.length < 60 && !source.includes("("))
  ) {
    return executeNode(statement.node(), scope, run) ?? (isStop ? "stop" : undefined);
  }
  // In a branch, a variable that is set again may be an argument's default.
  if (defines && run.changes && !source.includes("(") && source.length < 120)
    evaluate(statement.node(), scope, run);
  else if (defines) defineLate(statement, scope, run);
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
      return executeEach(node.target, evaluate(node.list, scope, run), node.body, scope, run);
    case "block":
      return run.within(node.catches ? { isConditional: true } : {}, () =>
        execute(node.body, scope, run),
      );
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

interface Outcome {
  readonly exit: Exit | undefined;
  readonly context: Context;
  /** The values of the variables that the branch set. */
  readonly values: Map<Scope, Map<string, Value>>;
}

function executeIf({ test, yes, no }: If, scope: Scope, run: Run): Exit | undefined {
  const condition = evaluateTest(test, scope, run);
  if (typeof condition === "boolean") return execute(condition ? yes : no, scope, run);
  const sides = [
    { block: yes, facts: condition.yes },
    { block: no, facts: condition.no },
  ].filter(({ block, facts }) => namesSomething(facts) || !isFailure(block, scope));
  if (sides.length === 1 && sides[0]) demand(sides[0].facts, run);

  const outcomes = sides.map(({ block, facts }) => {
    if (
      facts.excluded?.length &&
      block.length > 0 &&
      !/^(?:if|elif|break)\b/.test(block[0]?.source ?? "")
    )
      run.note(ACTS_ALONE);
    return run
      .contextsOf(facts, sides.length > 1)
      .map((context) => executeBranch(block, facts, context, scope, run));
  });
  mergeOutcomes(outcomes.flat(), run);
  const going = outcomes.filter((side) => side.some(({ exit }) => !exit));
  if (going.length === 0)
    return (
      outcomes.flat().find(({ exit }) => exit !== "stop" && exit !== "return")?.exit ??
      outcomes[0]?.[0]?.exit
    );
  // The rest of the block is reached by one side only, so its facts hold there.
  const [only, ...others] = going.flat();
  if (!only || others.length > 0) return undefined;
  if (only.context.path !== run.context.path) run.subcommand(only.context.path).branches.add(test);
  run.context = only.context;
  return undefined;
}

/** The script fails unless the facts hold. */
function demand(
  { least = 0, given = [], selected = [], choice, flags, flagPosition }: Facts,
  run: Run,
): void {
  if (run.context.isConditional) return;
  if (least > 0) run.note(String(least - 1), { isRequired: true });
  for (const key of given) run.note(key, { isRequired: true });
  if (flags && flagPosition !== undefined)
    run.note(run.declareOption(flags, flagPosition), { isRequired: true });
  for (const { key, values } of choice ? [...selected, choice] : selected) {
    if (values.length > 1) run.note(key, { choices: values });
  }
}

function executeBranch(
  block: Block,
  facts: Facts,
  context: Context,
  scope: Scope,
  run: Run,
): Outcome {
  const outer = run.changes;
  const changes = new Map<Scope, Map<string, Value>>();
  const isSelected = context.path !== run.context.path;
  run.changes = changes;
  const exit = run.within(context, () => {
    if (isSelected && block.length > 0) run.subcommand(context.path).branches.add(block);
    // `command == "add" and len(argv) > 2` is how the subcommand asks for its argument.
    if (isSelected) demand({ least: facts.least, given: facts.given }, run);
    return execute(block, scope, run);
  });
  run.changes = outer;
  const values: Outcome["values"] = new Map();
  for (const [owner, old] of changes) {
    values.set(owner, new Map([...old.keys()].map((name) => [name, owner.get(name)])));
    for (const [name, value] of old) owner.set(name, value);
  }
  return { exit, context, values };
}

/** Gives each variable what it may hold after any of the branches. */
function mergeOutcomes(all: readonly Outcome[], run: Run): void {
  const outcomes = all.filter(({ exit }) => exit !== "stop" && exit !== "return");
  const changed = outcomes.flatMap(({ values }) =>
    [...values].flatMap(([owner, own]) => [...own.keys()].map((name) => ({ owner, name }))),
  );
  const done = new Set<string>();
  for (const { owner, name } of changed) {
    run.budget.spend(outcomes.length);
    if (done.has(name)) continue;
    done.add(name);
    const old = owner.get(name);
    // A loop's index moves on by another amount in each branch.
    if (is(old, "index") && typeof old.anchor === "object") continue;
    if (is(old, "words") && old.anchor) continue;
    const candidates = outcomes.map(({ values, context }) => {
      const own = values.get(owner);
      if (!own?.has(name)) return old;
      const value = own.get(name);
      if (context.path === run.context.path || outcomes.length === 1) return value;
      if (
        is(value, "words") &&
        is(old, "words") &&
        wordOfStep(context.path.at(-1) ?? "").startsWith("-")
      ) {
        throw new Unreadable("it takes an option before its other arguments");
      }
      // What a subcommand sets for the code after it is used by that subcommand alone.
      if (!is(value, "words")) run.within(context, () => use(value, run));
      return is(old, "words") ? old : undefined;
    });
    run.set(
      owner,
      name,
      candidates.reduce((a, b) => merge(a, b, run)),
    );
  }
}
