import { messageOf, ScError } from "@sc/core/lite";

/** All of a stream as UTF-8 text. If it is too long or is no text, it throws an error with `code`. */
export async function readInput(
  stream: AsyncIterable<Buffer>,
  maxBytes: number,
  code: string,
): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream) {
      size += chunk.length;
      if (size > maxBytes) throw new Error(`it has more than ${maxBytes} bytes`);
      chunks.push(chunk);
    }
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
  } catch (cause) {
    throw new ScError(code, `The input can't be read as UTF-8 text: ${messageOf(cause)}.`, {
      cause,
    });
  }
}
