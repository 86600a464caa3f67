const MIB = 1024 * 1024;

/** Gathers a stream's chunks into whole lines, and refuses a line that is too long. */
export class LineBuffer {
  readonly #maxBytes: number;
  readonly #ends: readonly number[];
  #held: Uint8Array[] = [];
  #size = 0;

  /** `ends` has the characters that end a line. */
  constructor(maxMib: number, ends = "\n") {
    this.#maxBytes = maxMib * MIB;
    this.#ends = [...Buffer.from(ends)];
  }

  /** The text of the lines that `chunk` completes, with their ends. */
  push(chunk: Uint8Array): string {
    const cut = Math.max(-1, ...this.#ends.map((end) => chunk.lastIndexOf(end))) + 1;
    let lines = "";
    if (cut > 0) {
      this.#held.push(chunk.subarray(0, cut));
      lines = this.flush();
    }
    this.#held.push(chunk.subarray(cut));
    this.#size += chunk.length - cut;
    if (this.#size <= this.#maxBytes) return lines;
    this.#held = [];
    throw new RangeError(`a message of more than ${this.#maxBytes / MIB} MiB`);
  }

  /** The unfinished line, which is then forgotten. */
  flush(): string {
    const text = Buffer.concat(this.#held).toString();
    this.#held = [];
    this.#size = 0;
    return text;
  }
}
