/**
 * Finds many words in one pass over a text, ignoring case (the Aho-Corasick algorithm, with its
 * transitions in one table). The time taken depends on the text's length, not on the number of words.
 */
export class WordFinder {
  /** Each character's column in the table. Column 0 is for those in no word. */
  readonly #columns = new Uint16Array(0x10000);
  readonly #width: number;
  /** The row of the next state, negated where a word ends in that state. */
  readonly #table: Int32Array;
  /** The indexes of the words that end in each state. */
  readonly #endings: number[][] = [[]];

  /** `words` must be in lower case. */
  constructor(words: readonly string[]) {
    const alphabet = new Set(words.join("").split(""));
    this.#width = alphabet.size + 1;
    [...alphabet].forEach((char, index) => {
      const upper = char.toUpperCase();
      this.#columns[char.charCodeAt(0)] = index + 1;
      if (upper.length === 1) this.#columns[upper.charCodeAt(0)] = index + 1;
    });
    const trie = this.#buildTrie(words);
    this.#table = new Int32Array(trie.length * this.#width);
    this.#fillTable(trie);
  }

  /** Calls `onWord` with the index of each word found, and the offset just after it. */
  scan(text: string, onWord: (word: number, end: number) => void): void {
    const [columns, table] = [this.#columns, this.#table];
    let row = 0;
    for (let offset = 0; offset < text.length; offset++) {
      row = table[row + (columns[text.charCodeAt(offset)] as number)] as number;
      if (row >= 0) continue;
      row = -row;
      for (const word of this.#endings[row / this.#width] as number[]) onWord(word, offset + 1);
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
        const childSuffix = Math.abs(table[state * width + column] as number) / width;
        const endings = this.#endings[child] as number[];
        endings.push(...(this.#endings[childSuffix] ?? []));
        table[state * width + column] = (endings.length > 0 ? -child : child) * width;
        queue.push({ state: child, suffix: childSuffix });
      }
    }
  }
}
