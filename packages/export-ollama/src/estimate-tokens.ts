import { expectArgument } from "@sc/core/lite";

/**
 * Roughly how many tokens a model makes of `text`: one for three bytes of UTF-8. That errs high
 * for English prose and is near for JSON and Chinese, since to guess low loses part of a prompt.
 */
export function estimateTokens(text: string): number {
  expectArgument("text", text, "a string");
  return Math.ceil(Buffer.byteLength(text) / 3);
}
