import { isUtf8 } from "node:buffer";
import { closeSync, constants, openSync, readSync } from "node:fs";

const FENCE = Buffer.from("\n---\n");
const OPENING = FENCE.readUInt32BE(1);
const scratch = Buffer.allocUnsafe(64 * 1024);

// Without O_NONBLOCK, opening a named pipe waits for a writer.
const READ_FLAGS = constants.O_RDONLY | (constants.O_NONBLOCK ?? 0);

/**
 * The top of an ordinary skill file, up to its instructions, which take far longer to decode.
 * Gives nothing for any other file; the caller then reads all of it, and reports what is wrong.
 */
export function readHead(file: string): string | undefined {
  const size = readIntoScratch(file);
  if (size < FENCE.length || size === scratch.length) return undefined;
  const bytes = scratch.subarray(0, size);
  const closing = scratch.readUInt32BE(0) === OPENING ? bytes.indexOf(FENCE, 3) : -1;
  if (closing === -1 || !isUtf8(bytes)) return undefined;
  let end = closing + FENCE.length;
  while (bytes[end] === 0x0a || bytes[end] === 0x0d) end++;
  return scratch.toString("utf8", 0, end);
}

function readIntoScratch(file: string): number {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, READ_FLAGS);
    return readSync(descriptor, scratch, 0, scratch.length, 0);
  } catch {
    return 0;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
