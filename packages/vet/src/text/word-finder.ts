/**
 * Finds many words in one pass over a text, ignoring case (the Aho-Corasick algorithm, with its
 * transitions in one table). The time taken depends on the text's length, not on the number of words.
 */
export class WordFinder {
  /** Each character's column in the table. Column 0 is for those in no word. */
  readonly #columns = new Uint16Array(0x10000);
  readonly #width: number;
  /** By state and column, the next state, negated where a word ends in it. */
  readonly #table: Int16Array;
  /** The indexes of the words that end in each state. */
  readonly #endings: number[][] = [[]];

  /** `words` must be in lower case, and have fewer than 32,768 distinct prefixes. */
  constructor(words: readonly string[]) {
    const alphabet = new Set(words.join("").split("").sort());
    this.#width = alphabet.size + 1;
    [...alphabet].forEach((char, index) => {
      const upper = char.toUpperCase();
      this.#columns[char.charCodeAt(0)] = index + 1;
      // The capital of the Turkish dotless i is "I", which belongs to "i".
      if (upper.toLowerCase() === char) this.#columns[upper.charCodeAt(0)] = index + 1;
    });
    const trie = this.#buildTrie(words);
    this.#table = new Int16Array(trie.length * this.#width);
    this.#fillTable(trie);
  }

  /** Calls `onWord` with the index of each word found, and the offset just after it. */
  scan(text: string, onWord: (word: number, end: number) => void): void {
    const [columns, table, width] = [this.#columns, this.#table, this.#width];
    let state = 0;
    for (let offset = 0; offset < text.length; offset++) {
      state = table[state * width + (columns[text.charCodeAt(offset)] as number)] as number;
      if (state >= 0) continue;
      state = -state;
      for (const word of this.#endings[state] as number[]) onWord(word, offset + 1);
    }
  }

  #buildTrie(words: readonly string[]): Map<number, number>[] {
    const trie = [new Map<number, number>()];
    words.forEach((word, index) => {
      let state = 0;
      for (let offset = 0; offset < word.length; offset++) {
        const children = trie[state] as Map<number, number>;
        const column = this.#columns[word.charCodeAt(offset)] as number;
        state = children.get(column) ?? trie.push(new Map()) - 1;
        children.set(column, state);
        this.#endings[state] ??= [];
      }
      this.#endings[state]?.push(index);
    });
    return trie;
  }

  /** Breadth first, each state starts as a copy of the state for its longest proper suffix. */
  #fillTable(trie: readonly Map<number, number>[]): void {
    const [table, width] = [this.#table, this.#width];
    const queue = [{ state: 0, suffix: 0 }];
    for (const { state, suffix } of queue) {
      table.copyWithin(state * width, suffix * width, (suffix + 1) * width);
      for (const [column, child] of trie[state] ?? []) {
        const childSuffix = Math.abs(table[state * width + column] as number);
        const endings = this.#endings[child] as number[];
        endings.push(...(this.#endings[childSuffix] ?? []));
        table[state * width + column] = endings.length > 0 ? -child : child;
        queue.push({ state: child, suffix: childSuffix });
      }
    }
  }
}
