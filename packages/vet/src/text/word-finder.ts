import { BETWEEN_WORDS, STATE_BITS, type WordTable, wordTable } from "./word-table.js";

/** A text is copied to a typed array in pieces of this length, which is quicker to read than a string. */
const PIECE = 8192;
/** How far before its own part of a piece each lane starts. Every word must be shorter. */
const RUN_UP = 48;
const CODES = new Uint16Array(RUN_UP + PIECE);
const CODE_BYTES = Buffer.from(CODES.buffer);
/** The state and offset at which each word of a piece ends. */
const HITS = new Int32Array(2 * PIECE);

/**
 * Finds many words in one pass over a text, ignoring case (the Aho-Corasick algorithm, with its
 * transitions in one table). The time taken depends on the text's length, not on the number of words.
 * A word that starts with an ASCII letter or digit is not found right after another.
 */
export class WordFinder {
  readonly #automaton: WordTable;

  constructor(words: readonly string[]) {
    this.#automaton = wordTable(words);
  }

  /** Calls `onWords` at each offset where words end, with their indexes, in no order. */
  scan(text: string, onWords: (words: readonly number[], end: number) => void): void {
    const { table, columns, endings } = this.#automaton;
    for (let start = 0; start < text.length; start += PIECE) {
      const length = Math.min(text.length - start, PIECE);
      const before = start === 0 ? "\n".repeat(RUN_UP) : text.slice(start - RUN_UP, start);
      CODE_BYTES.write(before, "utf16le");
      CODE_BYTES.write(text.slice(start, start + length), 2 * RUN_UP, "utf16le");
      CODES.fill(0, RUN_UP + length, RUN_UP + length + 3);
      const count = scanPiece(table, columns, (length + 3) >> 2);
      for (let hit = 0; hit < count; hit += 2) {
        onWords(endings[HITS[hit] as number] as number[], start + (HITS[hit + 1] as number));
      }
    }
  }
}

/**
 * Says how much of `HITS` it filled. Each step waits for the table, so the four quarters of a piece
 * are read side by side, and the processor waits for them together.
 */
function scanPiece(table: Int16Array, columns: Int32Array, quarter: number): number {
  let [a, b, c, d] = [BETWEEN_WORDS, BETWEEN_WORDS, BETWEEN_WORDS, BETWEEN_WORDS];
  let count = 0;
  for (let at = 0; at < RUN_UP + quarter; at++) {
    a = next(table, columns, a, at);
    b = next(table, columns, b, at + quarter);
    c = next(table, columns, c, at + 2 * quarter);
    d = next(table, columns, d, at + 3 * quarter);
    if ((a | b | c | d) >= 0 || at < RUN_UP) continue;
    if (a < 0) count = addHit(count, a, at);
    if (b < 0) count = addHit(count, b, at + quarter);
    if (c < 0) count = addHit(count, c, at + 2 * quarter);
    if (d < 0) count = addHit(count, d, at + 3 * quarter);
  }
  return count;
}

function next(table: Int16Array, columns: Int32Array, state: number, at: number): number {
  return table[(columns[CODES[at] as number] as number) + (state & STATE_BITS)] as number;
}

function addHit(count: number, state: number, at: number): number {
  HITS[count] = state & STATE_BITS;
  HITS[count + 1] = at + 1 - RUN_UP;
  return count + 2;
}
