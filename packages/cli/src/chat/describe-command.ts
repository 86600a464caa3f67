import type { Context } from "../context.js";
import { count } from "../output/words.js";

/** Characters that are invisible, look like a space, or control a terminal. */
const HIDDEN = /[^\P{C}\n]|[^\P{Z} ]|\p{Default_Ignorable_Code_Point}/gu;
/** A command longer than this may have scrolled out of sight. */
const [SHORT_LINES, SHORT_LENGTH] = [5, 400];

/** The request to run `command`. It shows every character, and marks each line with a margin. */
export function describeCommand(
  heading: string,
  command: string,
  { terminal }: Context,
): { request: string; question: string } {
  const { bold, dim, inverse } = terminal.noteColors;
  const reveal = (text: string) =>
    text.replace(HIDDEN, (character) => {
      const code = character.codePointAt(0)?.toString(16).toUpperCase();
      return inverse(`<U+${code?.padStart(4, "0")}>`);
    });
  const lines = command.split("\n");
  const isShort = lines.length <= SHORT_LINES && command.length <= SHORT_LENGTH;
  const size = `${count(lines.length, "line")}, ${count(command.length, "character")}`;
  return {
    request: [reveal(heading), ...lines.map((line) => `${dim("  │")} ${bold(reveal(line))}`)].join(
      "\n",
    ),
    question: `Run it${isShort ? "" : ` (${size})`}? [y/N] `,
  };
}
