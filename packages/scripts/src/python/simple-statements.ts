import { assign, updateTarget } from "./assign.js";
import { evaluateTuple } from "./evaluate.js";
import type { Exit, Frame } from "./execute.js";
import { syntaxError } from "./logical-line.js";
import type { Statement } from "./outline.js";
import { MUTATORS } from "./relevance.js";
import type { Scope } from "./scope.js";
import { isBeyondGrammar } from "./syntax.js";
import { External, isCollection, type Value } from "./values.js";

const SIMPLE_KEYWORD = /^(?:return|raise|break|continue|import|from|global|nonlocal)\b/;
const PLAIN_ASSIGNMENT = /^(\w+)[ \t]*(?::[^=]*)?=/;
const MUTATING_CALL = new RegExp(`^(?!sys\\.|os\\.)[\\w.[\\]"']+\\.(?:${MUTATORS})\\(`);

/** Follows a statement that has no block, parsing it only if it can matter. */
export function executeSimple(statement: Statement, { scope, returned }: Frame): Exit {
  const { run } = scope;
  const source = run.sourceOf(statement);
  run.settled.add(statement);
  if (source[0] === '"' || source[0] === "'") return undefined;
  const word = SIMPLE_KEYWORD.exec(source)?.[0];
  if (word === "raise" || word === "break" || word === "continue") return word;
  if (word === "global" || word === "nonlocal") {
    for (const name of source.split(/[\s,\\]+/).slice(1)) scope.outerNames.add(name);
    return undefined;
  }
  if (word === "import" || word === "from") {
    bindImports(source, scope);
    return undefined;
  }
  const matters = run.relevance.matters(statement);
  if (!matters && !word) {
    const name = statement.assignments === 1 ? PLAIN_ASSIGNMENT.exec(source)?.[1] : undefined;
    if (name) scope.setLate(name, (past) => computeLate(name, statement, past));
    if (name || (statement.assignments === 0 && !MUTATING_CALL.test(source))) return undefined;
  }
  const syntax = run.parse(statement);
  if (!syntax && run.library.words.some((libraryWord) => source.includes(libraryWord))) {
    if (!isBeyondGrammar(source)) throw syntaxError("a statement is not valid", statement.from);
    run.settled.delete(statement);
  }
  if (word === "return") {
    returned.push(syntax && evaluateTuple(syntax.children.slice(1), scope));
    return word;
  }
  if (syntax?.type === "AssignStatement") assign(syntax, scope);
  else if (syntax?.type === "UpdateStatement") updateTarget(syntax, scope);
  else if (syntax?.type === "ExpressionStatement") evaluateTuple(syntax.children, scope);
  return undefined;
}

function computeLate(name: string, statement: Statement, scope: Scope): Value {
  const { run } = scope;
  const nodes = run.parse(statement)?.children;
  const start = nodes?.findIndex(({ type }) => type === "AssignOp") ?? 0;
  const value = nodes && evaluateTuple(nodes.slice(start + 1), scope);
  const isShared = !scope.parent && isCollection(value);
  return isShared && run.relevance.isChangedByFunction(name) ? undefined : value;
}

function bindImports(source: string, scope: Scope): void {
  const { library, relevance } = scope.run;
  const list = source.slice(source.search(/\bimport\b/) + "import".length).replace(/#.*/g, "");
  for (const [, path = "", alias] of list.matchAll(/([\w.]+)(?:\s+as\s+(\w+))?/g)) {
    scope.set(alias ?? path, new External(path));
    if (alias && library.words.includes(path)) relevance.addWord(alias);
  }
}
