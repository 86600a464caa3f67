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
  readonly isWholeEnd: boolean;
  readonly after: RegExp | undefined;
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
      spellings.push({ sign: id, word, isWholeEnd: /[a-z\d]$/.test(written), after });
    }
  }
  finder = undefined;
  return { id };
}

/** Scans a text once, and gives a function that finds a sign in it, in order. */
export function indexSigns(text: string): (sign: Sign) => readonly Span[] {
  finder ??= new WordFinder(spellings.map(({ word }) => word));
  // For each sign, the index of a spelling and the end of its word, in turn.
  const candidates: number[][] = new Array(signCount);
  finder.scan(text, (words, end) => {
    const goesOn = isAlphanumeric(text, end);
    for (const index of words) {
      const { sign, isWholeEnd } = spellings[index] as Spelling;
      if (goesOn && isWholeEnd) continue;
      candidates[sign] ??= [];
      candidates[sign].push(index, end);
    }
  });
  const found: Span[][] = new Array(signCount);
  return ({ id }) => {
    const words = candidates[id];
    if (words === undefined) return NONE;
    found[id] ??= confirm(text, words);
    return found[id];
  };
}

/** The candidates whose pattern matches too. */
function confirm(text: string, candidates: readonly number[]): Span[] {
  const spans: Span[] = [];
  let isOrdered = true;
  for (let at = 0, last = 0; at < candidates.length; at += 2) {
    const { word, after } = spellings[candidates[at] as number] as Spelling;
    const end = candidates[at + 1] as number;
    if (after) after.lastIndex = end;
    if (after && !after.test(text)) continue;
    const start = end - word.length;
    spans.push({ start, end: after ? after.lastIndex : end });
    isOrdered &&= start >= last;
    last = start;
  }
  return isOrdered ? spans : spans.sort((a, b) => a.start - b.start);
}

function isAlphanumeric(text: string, offset: number): boolean {
  if (offset >= text.length) return false;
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

/** Two ordered lists of spans as one. */
export function merged(some: readonly Span[], others: readonly Span[]): readonly Span[] {
  if (some.length === 0 || others.length === 0) return some.length === 0 ? others : some;
  return some.concat(others).sort((a, b) => a.start - b.start);
}

/** Where a global pattern matches. */
export function spansOf(text: string, pattern: RegExp): Span[] {
  return Array.from(text.matchAll(pattern), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
  }));
}
