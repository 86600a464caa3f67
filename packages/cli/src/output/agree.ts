import { ScError } from "@sc/core/lite";
import { Keyboard } from "./keyboard.js";

/**
 * Asks the person at the terminal to agree to what has just been shown. Throws if they decline, or
 * if there is no terminal. `yes` is the `--yes` flag, which agrees beforehand.
 */
export async function agree(question: string, yes: boolean | undefined): Promise<void> {
  if (yes) return;
  const keyboard = Keyboard.open();
  if (!keyboard) {
    throw new ScError("cli/needs-yes", "Nothing was changed: there is no terminal to ask at.", {
      hint: "To agree, add --yes.",
    });
  }
  if (await keyboard.confirm("", `${question} [y/N] `, new AbortController().signal)) return;
  throw new ScError("cli/declined", "Nothing was changed.");
}
