// What the SDK's server transports read from and write to, so that long integers keep their digits.
import { Transform, Writable } from "node:stream";
import { LineBuffer } from "../wire/line-buffer.js";
import { MARK, mayHaveLongInteger, parseMessage, writeIntegers } from "../wire/long-integers.js";

/** The SDK's own limit. */
const MAX_LINE_MIB = 10;

/** Passes on lines of JSON with their long integers marked. It fails on a line past the limit. */
export function markingReader(): Transform {
  const buffer = new LineBuffer(MAX_LINE_MIB);
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      let lines: string;
      try {
        lines = buffer.push(chunk);
      } catch (error) {
        return done(error as Error);
      }
      done(null, lines.replace(/[^\n]+/g, markLine));
    },
  });
}

function markLine(line: string): string {
  return (mayHaveLongInteger(line) && JSON.stringify(parseMessage(line))) || line;
}

/** Writes whole messages to `output`, with marked integers as digits. */
export function unmarkingWriter(output: Writable): Writable {
  const writer = new Writable({
    decodeStrings: false,
    write: (message: string, _encoding, done) => output.write(writeIntegers(message), done),
  });
  output.on("error", (error) => writer.destroy(error));
  // The SDK (2.6) adds a listener for each answer that waits for the output to drain.
  return writer.setMaxListeners(0);
}

/** The same for a response. The SDK writes each message as one chunk. */
export function unmarkedResponse(response: Response): Response {
  if (!response.body) return response;
  const unmarker = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
      stream.enqueue(bytes.includes(MARK) ? Buffer.from(writeIntegers(bytes.toString())) : chunk);
    },
  });
  return new Response(response.body.pipeThrough(unmarker), response);
}
