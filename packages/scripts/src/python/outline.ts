import { endOfLine, scanStretch, syntaxError } from "./logical-line.js";

/** CPython's own limit. */
const MAX_INDENTS = 100;
const KEYWORD = /(?:async[ \t]+)?(def|class|if|elif|else|for|while|try|except|finally|with)\b/y;
const SOFT_KEYWORD = /(match|case)\b/y;
const OPEN_LAMBDA = /\blambda\b[\w ,*]*$/;
const MAY_START_KEYWORD = "acdefimtw";

/** A simple statement, or one clause of a compound one, found but not parsed. */
export interface Statement {
  readonly from: number;
  /** The end of a simple statement; the colon of a clause. */
  readonly to: number;
  /** A clause's first word, `async` aside. */
  readonly keyword: string | undefined;
  readonly assignments: number;
  readonly body: Statement[] | undefined;
}

interface Block {
  readonly indent: number;
  readonly body: Statement[];
  readonly isMatch: boolean;
}

/**
 * Splits Python into statements and blocks. That costs a small part of what parsing does, and lets
 * the parser be given only the statements that matter. Lines must end in "\n".
 */
export function outline(text: string): Statement[] {
  const module: Block = { indent: 0, body: [], isMatch: false };
  const enclosing: Block[] = [];
  let block = module;
  let opened: Statement | undefined;
  for (let at = 0; at < text.length; at++) {
    let indent = 0;
    for (; ; at++) {
      const code = text.charCodeAt(at);
      if (code === 32) indent++;
      else if (code === 9) indent += 8 - (indent % 8);
      else if (code === 12) indent = 0;
      else break;
    }
    if (isLineOver(text, at)) {
      at = endOfLine(text, at);
      continue;
    }
    if (opened?.body) {
      if (indent <= block.indent) throw syntaxError("an indented block is missing", at);
      if (enclosing.push(block) > MAX_INDENTS) throw syntaxError("blocks nest too deeply", at);
      block = { indent, body: opened.body, isMatch: opened.keyword === "match" };
    }
    while (indent < block.indent) block = enclosing.pop() ?? module;
    if (indent !== block.indent) throw syntaxError("the indentation matches no block", at);

    const clause = readClause(text, at, block.isMatch);
    if (clause) block.body.push(clause);
    at = readSimpleStatements(text, clause ? clause.to + 1 : at, clause?.body ?? block.body);
    opened = clause?.body?.length === 0 ? clause : undefined;
  }
  if (opened) throw syntaxError("an indented block is missing", opened.from);
  return module.body;
}

/** Where a statement ends, with all that is indented under it. */
export function endOf(statement: Statement): number {
  const last = statement.body?.at(-1);
  return last ? endOf(last) : statement.to;
}

/** The statement that holds a position, after the clauses around it. Empty for a comment. */
export function statementsAt(block: readonly Statement[], offset: number): Statement[] {
  let low = 0;
  for (let high = block.length; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if ((block[middle] as Statement).from <= offset) low = middle;
    else high = middle;
  }
  const statement = block[low];
  if (!statement || offset < statement.from) return [];
  if (offset < statement.to) return [statement];
  const inner = statementsAt(statement.body ?? [], offset);
  return inner.length > 0 ? [statement, ...inner] : [];
}

function isLineOver(text: string, at: number): boolean {
  return at >= text.length || text[at] === "\n" || text[at] === "#";
}

function skipSpaces(text: string, from: number): number {
  let at = from;
  while (text[at] === " " || text[at] === "\t") at++;
  return at;
}

function readClause(text: string, from: number, isInMatch: boolean): Statement | undefined {
  if (!MAY_START_KEYWORD.includes(text.charAt(from))) return undefined;
  KEYWORD.lastIndex = SOFT_KEYWORD.lastIndex = from;
  const hard = KEYWORD.exec(text)?.[1];
  const keyword = hard ?? SOFT_KEYWORD.exec(text)?.[1];
  if (!keyword) return undefined;
  let { stop } = scanStretch(text, from, true);
  for (
    let start = from;
    text[stop] === ":" && OPEN_LAMBDA.test(text.slice(start, stop).slice(-200));
  ) {
    start = stop + 1;
    ({ stop } = scanStretch(text, start, true));
  }
  if (text[stop] !== ":") {
    if (hard) throw syntaxError(`"${keyword}" has no colon`, from);
    return undefined;
  }
  if (!hard && !isInMatch && !isLineOver(text, skipSpaces(text, stop + 1))) return undefined;
  return { from, to: stop, keyword, assignments: 0, body: [] };
}

/** Reads to the end of the line, and returns that position. */
function readSimpleStatements(text: string, start: number, into: Statement[]): number {
  for (let from = skipSpaces(text, start); ; ) {
    if (isLineOver(text, from)) return endOfLine(text, from);
    const { to, stop, assignments } = scanStretch(text, from, false);
    into.push({ from, to, keyword: undefined, assignments, body: undefined });
    if (text[stop] !== ";") return stop;
    from = skipSpaces(text, stop + 1);
  }
}
