import { Unreadable } from "../reading/budget.js";

/** CPython's own limit. */
const MAX_BRACKETS = 200;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const SIGNIFICANT = /[\n#'"()[\]{}:;=\\]/g;
const SIGNIFICANT_IN_BRACKETS = /[#'"()[\]{}]/g;
const FORMAT_PREFIX = /(?<=(?:^|\W)(?:[ft]r?|r[ft]))/iy;
const STRING_STOPS: Record<string, RegExp> = { "'": /['\\\n{]/g, '"': /["\\\n{]/g };

/** A stretch of code up to a line's end, a semicolon or a block's colon. */
export interface Stretch {
  /** Where the code ends, before any comment. */
  readonly to: number;
  /** The position of the character that ended it. */
  readonly stop: number;
  /** How many `=` it has outside brackets, comparisons aside. */
  readonly assignments: number;
}

/** Finds where the code at `from` ends, passing over strings, brackets and continued lines. */
export function scanStretch(text: string, from: number, stopsAtColon: boolean): Stretch {
  let assignments = 0;
  for (let at = find(SIGNIFICANT, text, from); ; at = find(SIGNIFICANT, text, at)) {
    const character = text[at];
    switch (character) {
      case undefined:
      case "\n":
      case ";":
        return { to: at, stop: at, assignments };
      case "#":
        return { to: at, stop: endOfLine(text, at), assignments };
      case ":":
        if (text[at + 1] === "=") at++;
        else if (stopsAtColon) return { to: at, stop: at, assignments };
        at++;
        break;
      case "=":
        if (text[at + 1] === "=") at++;
        else if (!"!<>".includes(text.charAt(at - 1))) assignments++;
        at++;
        break;
      case "\\":
        if (text[at + 1] !== "\n") throw syntaxError("a backslash is not at its line's end", at);
        at += 2;
        break;
      default:
        at = skipNested(text, at, 0);
    }
  }
}

export function endOfLine(text: string, from: number): number {
  const at = text.indexOf("\n", from);
  return at < 0 ? text.length : at;
}

export function syntaxError(reason: string, offset: number): Unreadable {
  return new Unreadable(`it has a syntax error: ${reason}`, offset);
}

function find(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex - 1 : text.length;
}

/** The position after the string or the brackets that open at `from`. */
function skipNested(text: string, from: number, depth: number): number {
  const opener = text.charAt(from);
  if (opener === '"' || opener === "'") return skipString(text, from, depth);
  const closer = CLOSERS[opener];
  if (!closer) throw syntaxError(`"${opener}" closes nothing`, from);
  if (depth >= MAX_BRACKETS) throw syntaxError("brackets are nested too deeply", from);
  for (let at = from + 1; ; ) {
    at = find(SIGNIFICANT_IN_BRACKETS, text, at);
    if (text[at] === closer) return at + 1;
    if (at === text.length) throw syntaxError(`"${opener}" is never closed`, from);
    at = text[at] === "#" ? endOfLine(text, at) : skipNested(text, at, depth + 1);
  }
}

function skipString(text: string, from: number, depth: number): number {
  const quote = text.charAt(from);
  const closer = text[from + 1] === quote && text[from + 2] === quote ? quote.repeat(3) : quote;
  const stops = STRING_STOPS[quote] as RegExp;
  for (let at = from + closer.length; ; ) {
    at = find(stops, text, at);
    const character = text[at];
    if (character === quote && text.startsWith(closer, at)) return at + closer.length;
    if (character === undefined || (character === "\n" && closer === quote)) {
      throw syntaxError("a string is never closed", from);
    }
    if (character === "\\") at += text[at + 1] === "{" ? 1 : 2;
    else if (character !== "{" || !isFormatted(text, from)) at++;
    else at = text[at + 1] === "{" ? at + 2 : skipField(text, at, depth + 1);
  }
}

function isFormatted(text: string, quoteAt: number): boolean {
  FORMAT_PREFIX.lastIndex = quoteAt;
  return FORMAT_PREFIX.test(text);
}

/** Since Python 3.12 an f-string's field may hold any code, the string's own quotes included. */
function skipField(text: string, from: number, depth: number): number {
  if (depth >= MAX_BRACKETS) throw syntaxError("brackets are nested too deeply", from);
  let isInFormat = false;
  for (let at = from + 1; at < text.length; ) {
    const character = text.charAt(at);
    if (character === "}") return at + 1;
    if (character === ":") isInFormat = true;
    if (isInFormat) at = character === "{" ? skipField(text, at, depth + 1) : at + 1;
    else at = "'\"([{".includes(character) ? skipNested(text, at, depth + 1) : at + 1;
  }
  throw syntaxError("an f-string's field is never closed", from);
}
