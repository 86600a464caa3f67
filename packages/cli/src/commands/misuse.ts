import { ScError } from "@sc/core/lite";

/** The error for options that are wrong, or wrong together. It exits with 2. */
export function misuse(message: string, hint?: string): ScError {
  return new ScError("usage/invalid-option", message, { hint });
}
