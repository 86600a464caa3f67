/** A text is copied to a typed array in pieces of this length, which is quicker to read than a string. */
const PIECE = 8192;
const PIECE_CODES = new Uint16Array(PIECE);
const PIECE_BYTES = Buffer.from(PIECE_CODES.buffer);
/** The state and offset at which each word of a piece ends, and then the last state. */
const HITS = new Int32Array(2 * PIECE + 1);
const ALPHANUMERIC = "abcdefghijklmnopqrstuvwxyz0123456789";
/** The two states in which no word has begun. */
const BETWEEN_WORDS = 0;
const INSIDE_WORD = 1;

/** A prefix of some word. */
interface State {
  readonly parent: number;
  /** The code of the last character. */
  readonly code: number;
  /** The indexes of the words that end here. */
  readonly words: number[];
}

/**
 * Finds many words in one pass over a text, ignoring case (the Aho-Corasick algorithm, with its
 * transitions in one table). The time taken depends on the text's length, not on the number of words.
 * A word that starts with an ASCII letter or digit is not found right after another.
 */
export class WordFinder {
  /** Where each character's column starts in the table. The first is for those in no word. */
  readonly #columns = new Int32Array(0x10000);
  /** By column and state, the next state, negated where a word ends in it. */
  readonly #table: Int16Array;
  readonly #words: readonly (readonly number[])[];

  /** `words` must be in lower case, and have fewer than 32,768 distinct prefixes. */
  constructor(words: readonly string[]) {
    const states = buildTrie(words);
    const alphabet = [...new Set((ALPHANUMERIC + words.join("")).split(""))];
    alphabet.forEach((char, index) => {
      const [upper, column] = [char.toUpperCase(), (index + 1) * states.length];
      this.#columns[char.charCodeAt(0)] = column;
      // The capital of the Turkish dotless i is "I", which belongs to "i".
      if (upper.toLowerCase() === char) this.#columns[upper.charCodeAt(0)] = column;
    });
    this.#table = buildTable(states, this.#columns, alphabet.length + 1);
    this.#words = states.map((state) => state.words);
  }

  /** Calls `onWords` at each offset where words end, with their indexes. */
  scan(text: string, onWords: (words: readonly number[], end: number) => void): void {
    for (let start = 0, state = BETWEEN_WORDS; start < text.length; start += PIECE) {
      const length = PIECE_BYTES.write(text.slice(start, start + PIECE), "utf16le") >> 1;
      const count = step(this.#table, this.#columns, state, length);
      for (let hit = 0; hit < count; hit += 2) {
        onWords(this.#words[HITS[hit] as number] as number[], start + (HITS[hit + 1] as number));
      }
      state = HITS[count] as number;
    }
  }
}

/** Runs over a piece, and says how much of `HITS` it filled. It calls nothing, which keeps it quick. */
function step(table: Int16Array, columns: Int32Array, from: number, length: number): number {
  let state = from;
  let count = 0;
  for (let index = 0; index < length; index++) {
    state = table[((columns[PIECE_CODES[index] as number] as number) + state) | 0] as number;
    if (state >= 0) continue;
    state = -state;
    HITS[count++] = state;
    HITS[count++] = index + 1;
  }
  HITS[count] = state;
  return count;
}

/** Shorter prefixes get lower numbers, which keeps the states that are used most in the CPU's cache. */
function buildTrie(words: readonly string[]): State[] {
  const states: State[] = [BETWEEN_WORDS, INSIDE_WORD].map(() => ({
    parent: -1,
    code: 0,
    words: [],
  }));
  let open = words.map((word, index) => ({ word, index, state: BETWEEN_WORDS }));
  for (let depth = 0; open.length > 0; depth++) {
    const children = new Map<number, number>();
    for (const each of open) {
      const [parent, code] = [each.state, each.word.charCodeAt(depth)];
      const key = parent * 0x10000 + code;
      each.state = children.get(key) ?? states.push({ parent, code, words: [] }) - 1;
      children.set(key, each.state);
      if (each.word.length === depth + 1) states[each.state]?.words.push(each.index);
    }
    open = open.filter(({ word }) => word.length > depth + 1);
  }
  return states;
}

/** Where a state has no child for a character, it goes where its longest suffix would. */
function buildTable(states: readonly State[], columns: Int32Array, width: number): Int16Array {
  const height = states.length;
  const table = new Int16Array(height * width);
  const suffixes = new Int16Array(height);
  for (let column = 1; column <= ALPHANUMERIC.length; column++) {
    table.fill(INSIDE_WORD, column * height, column * height + 2);
  }
  for (let state = INSIDE_WORD + 1; state < height; state++) {
    const { parent, code, words } = states[state] as State;
    const column = columns[code] as number;
    // The suffixes of the parent are tried in turn, as the rest of the table is not filled yet.
    let suffix = suffixes[parent] as number;
    while (suffix > INSIDE_WORD && table[column + suffix] === 0)
      suffix = suffixes[suffix] as number;
    suffixes[state] = Math.abs(table[column + suffix] as number);
    words.push(...(states[suffixes[state] as number] as State).words);
    table[column + parent] = words.length > 0 ? -state : state;
    if (parent === BETWEEN_WORDS) table[column + INSIDE_WORD] ||= table[column] as number;
  }
  for (let column = 0; column < table.length; column += height) {
    for (let state = INSIDE_WORD + 1; state < height; state++) {
      table[column + state] ||= table[column + (suffixes[state] as number)] as number;
    }
  }
  return table;
}
