import { StringDecoder } from "node:string_decoder";

/** The last `maxBytes` of a stream. */
export class OutputTail {
  readonly #maxBytes: number;
  #bytes: Buffer = Buffer.alloc(0);
  #isCut = false;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  add(chunk: Buffer): void {
    const all = Buffer.concat([this.#bytes, chunk]);
    this.#isCut ||= all.length > this.#maxBytes;
    this.#bytes = all.subarray(Math.max(0, all.length - this.#maxBytes));
  }

  get isCut(): boolean {
    return this.#isCut;
  }

  /** Leaves out a character that the cut split, or that has not arrived whole. */
  get text(): string {
    const text = new StringDecoder().write(this.#bytes);
    return this.#isCut ? text.replace(/^\ufffd+/, "") : text;
  }
}
