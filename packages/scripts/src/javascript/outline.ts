// Splits JavaScript into blocks and statements without parsing it. That costs a small part of what
// parsing does, and lets the parser be given only the statements that matter.
import { Unreadable } from "../reading/budget.js";

/** A pair of braces, or the whole file. */
export interface Braces {
  /** Where its contents start and end. */
  readonly from: number;
  to: number;
  /** The pairs directly inside it. */
  readonly inner: Braces[];
  /** The line breaks and semicolons directly inside it, outside any brackets. */
  readonly breaks: number[];
  /** By where it starts, the end of each comment directly inside it. */
  readonly comments: Map<number, number>;
}

export interface Span {
  readonly from: number;
  readonly to: number;
}

const MAX_DEPTH = 200;
const SIGNIFICANT = /[\n;()[\]{}'"`/]/g;
const QUOTED = /"(?:[^"\\\n]|\\[\s\S])*"?|'(?:[^'\\\n]|\\[\s\S])*'?/y;
const TEMPLATE_STOP = /\\[\s\S]|`|\$\{/g;
const REGEX = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,500}\//y;
const BEFORE_REGEX = /(?:^|[(,=:[!&|?{};+>]|\breturn)\s*$/;
/** The end of a line, and the start of the next, between which a statement goes on. */
const OPEN_END = /(?:[,=*/%&|?.:<]|=>|[^+]\+|[^-]-|\belse)$/;
const CONTINUATION = /[.,?:=*%&|>{]|\+[^+]|-[^-]|(?:else|catch|finally|as|instanceof)\b/y;
const HEAD_ALONE = /^(?:if|for|while)\b/;
const SPACE = /\s*/y;

/** The braces of a file, as a tree. */
export function outline(text: string): Braces {
  const file = braces(0);
  file.to = scan(text, file, 0);
  if (file.to < text.length) throw syntaxError('a "}" closes nothing', file.to);
  return file;
}

/** The statements directly inside a block. `label` is a sticky pattern for what stands apart, as `case 1:` does. */
export function statementsIn(
  text: string,
  { from, to, breaks, comments }: Braces,
  label?: RegExp,
): Span[] {
  const commentStarts = new Map([...comments].map(([start, end]) => [end, start]));
  const skipBlanks = (start: number): number => {
    for (let at: number | undefined = start; at !== undefined; at = comments.get(SPACE.lastIndex))
      matchesAt(SPACE, text, at);
    return Math.min(SPACE.lastIndex, to);
  };
  const spans: Span[] = [];
  let start = skipBlanks(from);
  for (const stop of [...breaks, to]) {
    while (label && start < stop && matchesAt(label, text, start)) {
      spans.push({ from: start, to: label.lastIndex });
      start = skipBlanks(label.lastIndex);
    }
    if (stop < start) continue;
    const source = text.slice(start, commentStarts.get(stop) ?? stop).trimEnd();
    const next = skipBlanks(stop + 1);
    if (stop < to && next < to && goesOn(text, source, stop, next)) continue;
    if (source !== "") spans.push({ from: start, to: start + source.length });
    start = next;
  }
  return spans;
}

function goesOn(text: string, source: string, stop: number, next: number): boolean {
  if (text[stop] === ";" || source.endsWith(";"))
    return text.startsWith("else", next) && matchesAt(CONTINUATION, text, next);
  if (OPEN_END.test(source.slice(-5)) || matchesAt(CONTINUATION, text, next)) return true;
  return (
    source.endsWith(")") &&
    HEAD_ALONE.test(source) &&
    /\b(?:if|for|while) ?\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)$/.test(source.slice(-300))
  );
}

/** Fills in `current`, and gives the position of the brace that closes it. */
function scan(text: string, current: Braces, depth: number): number {
  if (depth > MAX_DEPTH) throw syntaxError("blocks nest too deeply", current.from);
  let brackets = 0;
  for (SIGNIFICANT.lastIndex = current.from; SIGNIFICANT.test(text); ) {
    const at = SIGNIFICANT.lastIndex - 1;
    const character = text[at];
    if (character === "\n" || character === ";") {
      if (brackets === 0) current.breaks.push(at);
    } else if (character === "(" || character === "[") brackets++;
    else if (character === ")" || character === "]") brackets--;
    else if (character === "}") return at;
    else if (character === "{") {
      const inner = braces(at + 1);
      current.inner.push(inner);
      inner.to = scan(text, inner, depth + 1);
      SIGNIFICANT.lastIndex = inner.to + 1;
    } else if (character === "`") SIGNIFICANT.lastIndex = endOfTemplate(text, at, depth);
    else if (character === "/") SIGNIFICANT.lastIndex = endOfSlash(text, at, current);
    else if (matchesAt(QUOTED, text, at)) SIGNIFICANT.lastIndex = QUOTED.lastIndex;
  }
  if (depth > 0) throw syntaxError('a "{" is never closed', current.from - 1);
  return text.length;
}

function endOfTemplate(text: string, from: number, depth: number): number {
  TEMPLATE_STOP.lastIndex = from + 1;
  for (let stop = TEMPLATE_STOP.exec(text)?.[0]; stop; stop = TEMPLATE_STOP.exec(text)?.[0]) {
    const end = TEMPLATE_STOP.lastIndex;
    if (stop === "`") return end;
    if (stop === "${") TEMPLATE_STOP.lastIndex = scan(text, braces(end), depth + 1) + 1;
  }
  throw syntaxError("a template is never closed", from);
}

/** A slash starts a comment or a regular expression, or else divides. */
function endOfSlash(text: string, at: number, { comments }: Braces): number {
  const next = text[at + 1];
  if (next === "/" || next === "*") {
    const found = text.indexOf(next === "/" ? "\n" : "*/", at + 2);
    const end = found < 0 ? text.length : found + (next === "/" ? 0 : 2);
    comments.set(at, end);
    return end;
  }
  const isRegex =
    BEFORE_REGEX.test(text.slice(Math.max(0, at - 12), at)) && matchesAt(REGEX, text, at);
  return isRegex ? REGEX.lastIndex : at + 1;
}

function braces(from: number): Braces {
  return { from, to: from, inner: [], breaks: [], comments: new Map() };
}

function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

function syntaxError(reason: string, offset: number): Unreadable {
  return new Unreadable(`it has a syntax error: ${reason}`, offset);
}
