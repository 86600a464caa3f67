import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { messageOf, ScError } from "@sc/core/lite";
import type { Context } from "./context.js";

const MAX_BYTES = 16 * 1024 * 1024;

/** The text of a file or a pipe; for `-`, that of sc's own input. */
export async function readInput(name: string, { environment }: Context): Promise<string> {
  const file = name === "-" ? undefined : resolve(environment.cwd, name);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file ? createReadStream(file) : process.stdin) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new Error(`it has more than ${MAX_BYTES} bytes`);
      chunks.push(chunk);
    }
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
  } catch (cause) {
    const hint = "--stdin takes UTF-8 text. For other or longer input, use: sc exec";
    throw new ScError("file/unreadable", `The input can't be read: ${messageOf(cause)}.`, {
      file,
      hint,
      cause,
    });
  }
}
