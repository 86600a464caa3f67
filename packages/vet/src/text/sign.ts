import { WordFinder } from "./word-finder.js";

/** A stretch of text, by offsets. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/**
 * Words separated by commas, and optionally a pattern that must match right after one of them.
 * Case is ignored. A word matches whole, unless it ends in `*`. Bound each gap in a pattern, as in
 * `.{0,80}`: that is what keeps the time linear.
 */
type Clause = string | readonly [words: string, after: RegExp];

/** Something that rules look for, such as "a download", in all the ways that it is written. */
export interface Sign {
  readonly id: number;
}

interface Spelling {
  readonly sign: number;
  readonly word: string;
  readonly isWholeStart: boolean;
  readonly isWholeEnd: boolean;
  readonly after: RegExp | undefined;
}

/** Where a spelling's word ends, before its boundaries and its pattern are checked. */
interface Candidate {
  readonly spelling: Spelling;
  readonly ends: readonly number[];
}

const NONE: readonly Span[] = [];
const spellings: Spelling[] = [];
let signCount = 0;
let finder: WordFinder | undefined;

/** Defines a sign. Call it at the top of a module, so that one pass over a text finds every sign. */
export function sign(...clauses: readonly Clause[]): Sign {
  const id = signCount++;
  for (const clause of clauses) {
    const [words, pattern] = typeof clause === "string" ? [clause] : clause;
    const after = pattern && new RegExp(pattern.source, "imy");
    for (const written of words.toLowerCase().split(/,[ \n] */)) {
      const word = written.replace(/\*$/, "");
      const [isWholeStart, isWholeEnd] = [/^[a-z\d]/.test(word), /[a-z\d]$/.test(written)];
      spellings.push({ sign: id, word, isWholeStart, isWholeEnd, after });
    }
  }
  finder = undefined;
  return { id };
}

/** Scans a text once, and gives a function that finds a sign in it, in order. */
export function indexSigns(text: string): (sign: Sign) => readonly Span[] {
  finder ??= new WordFinder(spellings.map(({ word }) => word));
  const candidates: Candidate[][] = new Array(signCount);
  finder.scan(text, (index, ends) => {
    const spelling = spellings[index] as Spelling;
    candidates[spelling.sign] ??= [];
    candidates[spelling.sign]?.push({ spelling, ends });
  });
  const found: Span[][] = new Array(signCount);
  return ({ id }) => {
    const words = candidates[id];
    if (words === undefined) return NONE;
    found[id] ??= confirm(text, words);
    return found[id];
  };
}

function confirm(text: string, candidates: readonly Candidate[]): Span[] {
  const spans: Span[] = [];
  for (const { spelling, ends } of candidates) {
    const { word, isWholeStart, isWholeEnd, after } = spelling;
    for (const end of ends) {
      const start = end - word.length;
      if (isWholeStart && isAlphanumeric(text, start - 1)) continue;
      if (isWholeEnd && isAlphanumeric(text, end)) continue;
      if (after) after.lastIndex = end;
      if (!after || after.test(text)) spans.push({ start, end: after ? after.lastIndex : end });
    }
  }
  return spans.length > 1 ? spans.sort((a, b) => a.start - b.start) : spans;
}

function isAlphanumeric(text: string, offset: number): boolean {
  if (offset < 0 || offset >= text.length) return false;
  const code = text.charCodeAt(offset);
  return (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);
}

/** The index of the first of some ordered spans that starts at or after `offset`. */
export function firstFrom(spans: readonly Span[], offset: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((spans[middle] as Span).start < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Those of some ordered spans that start inside another. */
export function spansIn(spans: readonly Span[], { start, end }: Span): Span[] {
  return spans.slice(firstFrom(spans, start), firstFrom(spans, end));
}

/** The one of some ordered, separate spans that holds `offset`. */
export function spanAt<Each extends Span>(
  spans: readonly Each[],
  offset: number,
): Each | undefined {
  const span = spans[firstFrom(spans, offset + 1) - 1];
  return span && offset < span.end ? span : undefined;
}

/** Where a global pattern matches. */
export function spansOf(text: string, pattern: RegExp): Span[] {
  return Array.from(text.matchAll(pattern), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
  }));
}
