// Finds text that has been encoded, so that the rules can read what it says.
import { gunzipSync, inflateSync } from "node:zlib";
import { type Span, sign, spansOf } from "../text/sign.js";
import type { Source } from "../text/source.js";

/** What a span of a text stands for. */
export interface Decoded extends Span {
  readonly text: string;
}

const SHORTEST_BLOCK = 20;
const LONGEST_INFLATED = 256 * 1024;
const IS_BASE64 = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[A-Za-z\d+/]/.test(String.fromCharCode(code))),
);
const NUMBER_LISTS =
  /(?:\\x[\da-f]{2}){8,4000}|(?:\\u00[\da-f]{2}){8,4000}|(?:\\[01][0-7]{2}){8,4000}|(?:%[\da-f]{2}){12,4000}|(?<!\d)(?:(?:1[012]\d|[3-9]\d), ?){11,4000}\d{2,3}/gi;
const MAY_HAVE_NUMBERS = sign("\\x6*, \\x7*, \\u006*, \\u007*, \\16*, %74%*, %73%*", [
  "fromCharCode, chr, bytes, char",
  /[(,)\]]/,
]);
const BACKWARDS = sign("//:ptth, //:sptth");
const ROTATED = sign("uggc://, uggcf://");
const TAG_CHARACTERS = /(?:\udb40[\udc20-\udc7e]){8,4000}/g;

/** The readable texts that are encoded in a source: base64, hex, escapes, rot13, Unicode tags. */
export function* decodedTexts(source: Source): Generator<Decoded> {
  for (const span of base64Blocks(source.text)) {
    const text = decodeBlock(source.slice(span));
    if (text) yield { ...span, text };
  }
  const hasNumbers = source.find(MAY_HAVE_NUMBERS).length > 0;
  for (const span of hasNumbers ? spansOf(source.text, NUMBER_LISTS) : []) {
    yield { ...span, text: decodeNumbers(source.slice(span)) };
  }
  for (const span of spansOf(source.text, TAG_CHARACTERS)) {
    const codes = [...source.slice(span)].map((tag) => tag.charCodeAt(1) - 0xdc00);
    yield { ...span, text: String.fromCharCode(...codes) };
  }
  for (const span of linesWith(source, source.find(BACKWARDS))) {
    yield { ...span, text: [...source.slice(span)].reverse().join("") };
  }
  for (const span of linesWith(source, source.find(ROTATED))) {
    yield { ...span, text: source.slice(span).replace(/[a-z]/gi, rotate) };
  }
}

/** Looks at one character in twenty until it is in a long run. A regex would look at each many times. */
function* base64Blocks(text: string): Generator<Span> {
  const isIn = (offset: number) =>
    offset < text.length && IS_BASE64[Math.min(text.charCodeAt(offset), 127)] === 1;
  for (let probe = SHORTEST_BLOCK - 1; probe < text.length; probe += SHORTEST_BLOCK) {
    if (!isIn(probe)) continue;
    let start = probe;
    while (start > 0 && isIn(start - 1)) start--;
    for (let lineStart = start; ; lineStart = ++probe) {
      while (isIn(probe)) probe++;
      const width = probe - lineStart;
      if (text[probe] !== "\n" || width < 60 || width > 76 || width % 4 !== 0) break;
    }
    if (probe - start >= SHORTEST_BLOCK) yield { start, end: probe };
  }
}

function decodeBlock(block: string): string | undefined {
  const isHex = /^[\da-f\n]+$/i.test(block.slice(0, 200));
  const bytes = isHex
    ? Buffer.from(block.replaceAll("\n", ""), "hex")
    : Buffer.from(block, "base64");
  const plain = inflated(bytes);
  // PowerShell takes its encoded commands in UTF-16.
  const isWide = plain[1] === 0 && plain[3] === 0;
  const text = plain.toString(isWide ? "utf16le" : "utf8");
  return /^[\p{L}\p{N}\p{P}\p{Sm}\p{Sc}\p{Sk}\s]{10}/u.test(text) &&
    !text.slice(0, 40).includes("\ufffd")
    ? text
    : undefined;
}

function inflated(bytes: Buffer): Buffer {
  const header = bytes.toString("hex", 0, 2);
  const inflate = header === "1f8b" ? gunzipSync : /^78(?:01|5e|9c|da)/.test(header) && inflateSync;
  try {
    return inflate ? inflate(bytes, { maxOutputLength: LONGEST_INFLATED }) : bytes;
  } catch {
    // It only began as compressed data does, or it is too large. The code that runs it is still seen.
    return bytes;
  }
}

function decodeNumbers(list: string): string {
  const radix = /^\d/.test(list) ? 10 : /^\\\d/.test(list) ? 8 : 16;
  const numbers = list.match(/[\da-f]+/gi) ?? [];
  return String.fromCharCode(...numbers.map((digits) => Number.parseInt(digits, radix)));
}

function* linesWith(source: Source, spans: readonly Span[]): Generator<Span> {
  let done = -1;
  for (const span of spans) {
    if (span.start < done) continue;
    const line = source.line(span);
    done = line.end;
    yield line;
  }
}

function rotate(letter: string): string {
  return String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < "n" ? 13 : -13));
}
