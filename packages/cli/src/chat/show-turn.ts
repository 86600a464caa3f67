import type { ChatEvent } from "@sc/chat";
import { stringifyExactJson } from "@sc/core/exact-json";
import type { CallResult } from "@sc/core/lite";
import { printable, printableLine } from "@sc/core/lite";
import type { Context } from "../context.js";
import { formatDiagnostic } from "../output/diagnostics.js";
import { count } from "../output/words.js";

const MOST_ARGUMENT_CHARACTERS = 300;

/** Streams the model's words to `output`, if there is one, and all else to stderr. */
export async function showTurn(
  events: AsyncIterable<ChatEvent>,
  output: NodeJS.WriteStream | undefined,
  context: Context,
): Promise<void> {
  const { terminal, options } = context;
  const { dim, cyan } = terminal.noteColors;
  let isLineOpen = false;
  // White space waits for the next word, so that a reply neither starts nor ends with any.
  let space = "";
  let previous: ChatEvent["type"] | undefined;

  function say(piece: string): void {
    const text = isLineOpen ? space + piece : piece.replace(/^[\r\n]+/, "");
    const words = text.trimEnd();
    space = text.slice(words.length);
    if (words === "") return;
    output?.write(printable(words));
    isLineOpen = true;
  }
  function endLine(): void {
    if (isLineOpen) output?.write("\n");
    isLineOpen = false;
  }
  function note(text: string): void {
    endLine();
    terminal.note(text);
  }

  try {
    for await (const event of events) {
      if (event.type === "text") say(event.text);
      if (event.type === "thinking" && previous !== "thinking") note(dim("Thinking…"));
      if (event.type === "notice") note(formatDiagnostic(event.diagnostic, context));
      if (event.type === "call") {
        const args = stringifyExactJson(event.args);
        const isCut = !options.verbose && args.length > MOST_ARGUMENT_CHARACTERS;
        const shown = isCut ? `${args.slice(0, MOST_ARGUMENT_CHARACTERS)}…` : args;
        note(`${cyan(`→ ${printableLine(event.name)}`)} ${dim(printable(shown))}`);
      }
      if (event.type === "result") note(describeResult(event.result, context));
      previous = event.type;
    }
  } finally {
    endLine();
  }
}

function describeResult(result: CallResult, { terminal, options }: Context): string {
  const { error, output, job, files = [] } = result;
  const { dim, red } = terminal.noteColors;
  const summary = error
    ? `${red("✗")} ${printableLine(error.message)} ${dim(`[${printableLine(error.code)}]`)}`
    : dim(`✓ ${job ? `${job.id} ${job.state}, ` : ""}${count(output.length, "character")}`);
  const made = files.map(({ path }) => `  Made ${printableLine(path)}`);
  const lines = options.verbose && output ? printable(output.trimEnd()).split("\n") : [];
  return [`  ${summary}`, ...made, ...lines.map((line) => dim(`  ${line}`))].join("\n");
}
