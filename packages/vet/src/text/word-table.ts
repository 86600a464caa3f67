// Builds the automaton that `WordFinder` runs.

const ALPHANUMERIC = "abcdefghijklmnopqrstuvwxyz0123456789";
/** The two states in which no word has begun. */
export const BETWEEN_WORDS = 0;
const INSIDE_WORD = 1;
/** The other bit of an entry of the table makes it negative, and says that a word ends there. */
export const STATE_BITS = 0x7fff;

/** A prefix of some word. */
interface State {
  readonly parent: number;
  /** The code of the last character. */
  readonly code: number;
  /** The indexes of the words that end here. */
  readonly words: number[];
}

export interface WordTable {
  /** Where each character's column starts in `table`. The first is for those in no word. */
  readonly columns: Int32Array;
  /** By column and state, the next state. */
  readonly table: Int16Array;
  /** By state, the indexes of the words that end there. */
  readonly endings: readonly (readonly number[])[];
}

/** `words` must be in lower case, and have fewer than 32,768 distinct prefixes. */
export function wordTable(words: readonly string[]): WordTable {
  const states = buildTrie(words);
  const columns = new Int32Array(0x10000);
  const alphabet = [...new Set((ALPHANUMERIC + words.join("")).split(""))];
  alphabet.forEach((char, index) => {
    const [upper, column] = [char.toUpperCase(), (index + 1) * states.length];
    columns[char.charCodeAt(0)] = column;
    // The capital of the Turkish dotless i is "I", which belongs to "i".
    if (upper.toLowerCase() === char) columns[upper.charCodeAt(0)] = column;
  });
  const table = buildTable(states, columns, alphabet.length + 1);
  return { columns, table, endings: states.map((state) => state.words) };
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
    suffixes[state] = (table[column + suffix] as number) & STATE_BITS;
    words.push(...(states[suffixes[state] as number] as State).words);
    table[column + parent] = words.length > 0 ? state | ~STATE_BITS : state;
    if (parent === BETWEEN_WORDS) table[column + INSIDE_WORD] ||= table[column] as number;
  }
  for (let column = 0; column < table.length; column += height) {
    for (let state = INSIDE_WORD + 1; state < height; state++) {
      table[column + state] ||= table[column + (suffixes[state] as number)] as number;
    }
  }
  return table;
}
