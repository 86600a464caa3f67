/** A text is copied to a typed array in pieces of this length, which is quicker to read than a string. */
const PIECE = 32_768;

/** A prefix of some word. */
interface State {
  readonly children: Map<number, number>;
  /** The indexes of the words that end here. */
  readonly words: number[];
  /** The state of the longest proper suffix that is also a prefix. */
  suffix: number;
}

/**
 * Finds many words in one pass over a text, ignoring case (the Aho-Corasick algorithm, with its
 * transitions in one table). The time taken depends on the text's length, not on the number of words.
 */
export class WordFinder {
  readonly #states: readonly State[];
  /** Where each character's column starts in the table. The first is for those in no word. */
  readonly #columns = new Int32Array(0x10000);
  /** By column and state, the next state, negated where a word ends in it. */
  readonly #table: Int16Array;
  readonly #piece = new Uint16Array(PIECE);
  /** Where the current scan has reached each state. Empty between scans. */
  readonly #ends: (number[] | undefined)[];

  /** `words` must be in lower case, and have fewer than 32,768 distinct prefixes. */
  constructor(words: readonly string[]) {
    const states = linkSuffixes(buildTrie(words));
    const alphabet = [...new Set(words.join("").split(""))];
    alphabet.forEach((char, index) => {
      const upper = char.toUpperCase();
      // The capital of the Turkish dotless i is "I", which belongs to "i".
      for (const each of upper.toLowerCase() === char ? [char, upper] : [char]) {
        this.#columns[each.charCodeAt(0)] = (index + 1) * states.length;
      }
    });
    this.#states = states;
    this.#table = buildTable(states, this.#columns, alphabet.length + 1);
    this.#ends = states.map(() => undefined);
  }

  /** Calls `onWord` with the index of each word found, and with offsets at which it ends. */
  scan(text: string, onWord: (word: number, ends: readonly number[]) => void): void {
    const bytes = Buffer.from(this.#piece.buffer);
    const reached: number[] = [];
    for (let start = 0, state = 0; start < text.length; start += PIECE) {
      const length = bytes.write(text.slice(start, start + PIECE), "utf16le") / 2;
      state = this.#scanPiece(start, length, state, reached);
    }
    for (const state of reached) {
      for (const word of (this.#states[state] as State).words)
        onWord(word, this.#ends[state] ?? []);
      this.#ends[state] = undefined;
    }
  }

  #scanPiece(start: number, length: number, from: number, reached: number[]): number {
    const piece = this.#piece;
    const columns = this.#columns;
    const table = this.#table;
    let state = from;
    for (let index = 0; index < length; index++) {
      state = table[(columns[piece[index] as number] as number) + state] as number;
      if (state >= 0) continue;
      state = -state;
      const ends = this.#ends[state];
      if (ends) ends.push(start + index + 1);
      else {
        this.#ends[state] = [start + index + 1];
        reached.push(state);
      }
    }
    return state;
  }
}

/** Shorter prefixes get lower numbers, which keeps the states that are used most in the CPU's cache. */
function buildTrie(words: readonly string[]): State[] {
  const states: State[] = [{ children: new Map(), words: [], suffix: 0 }];
  let open = words.map((word, index) => ({ word, index, state: 0 }));
  for (let depth = 0; open.length > 0; depth++) {
    for (const each of open) {
      const { children } = states[each.state] as State;
      const code = each.word.charCodeAt(depth);
      each.state =
        children.get(code) ?? states.push({ children: new Map(), words: [], suffix: 0 }) - 1;
      children.set(code, each.state);
      if (each.word.length === depth + 1) states[each.state]?.words.push(each.index);
    }
    open = open.filter(({ word }) => word.length > depth + 1);
  }
  return states;
}

function linkSuffixes(states: State[]): State[] {
  const at = (index: number) => states[index] as State;
  for (const parent of states.slice(1)) {
    for (const [code, child] of parent.children) {
      let suffix = parent.suffix;
      while (suffix > 0 && !at(suffix).children.has(code)) suffix = at(suffix).suffix;
      at(child).suffix = at(suffix).children.get(code) ?? 0;
      at(child).words.push(...at(at(child).suffix).words);
    }
  }
  return states;
}

/** Where a state has no child for a character, it goes where its suffix would. */
function buildTable(states: readonly State[], columns: Int32Array, width: number): Int16Array {
  const table = new Int16Array(states.length * width);
  states.forEach(({ children }, state) => {
    for (const [code, child] of children) {
      table[(columns[code] as number) + state] = states[child]?.words.length ? -child : child;
    }
  });
  const suffixes = Int16Array.from(states, ({ suffix }) => suffix);
  for (let column = 0; column < table.length; column += states.length) {
    for (let state = 1; state < suffixes.length; state++) {
      table[column + state] ||= table[column + (suffixes[state] as number)] as number;
    }
  }
  return table;
}
