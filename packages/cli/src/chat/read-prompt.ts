import { once } from "node:events";
import { LIMITS, ScError } from "@sc/core/lite";
import type { Context } from "../context.js";
import { report } from "../output/diagnostics.js";
import { readInput } from "../read-input.js";

/** A parent process may leave stdin open and never write to it. */
const FIRST_BYTE_MS = 1000;

/** The words of the command line, then whatever is piped in. The word `-` waits for stdin. */
export async function readPrompt(words: readonly string[], context: Context): Promise<string> {
  const typed = words.filter((word) => word !== "-").join(" ");
  const isPiped = words.includes("-") || (!process.stdin.isTTY && (await hasInput(context)));
  const piped = isPiped && (await readInput(process.stdin, LIMITS.fileBytes, "chat/invalid-input"));
  const prompt = [typed, piped].filter(Boolean).join("\n\n").trim();
  if (prompt) return prompt;
  throw new ScError("usage/empty-prompt", "The prompt is empty.", {
    hint: "Give a question, or leave the prompt out for a conversation.",
  });
}

async function hasInput(context: Context): Promise<boolean> {
  const signal = AbortSignal.timeout(FIRST_BYTE_MS);
  try {
    await Promise.race(["readable", "end"].map((event) => once(process.stdin, event, { signal })));
    return true;
  } catch {
    process.stdin.destroy();
    const message = "Nothing came on stdin within a second, so it is not read.";
    const hint = "Add - after the prompt to wait for it.";
    report([{ severity: "warning", code: "chat/stdin-ignored", message, hint }], context);
    return false;
  }
}
