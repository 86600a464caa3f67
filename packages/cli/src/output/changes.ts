import { printable, printableLine } from "@sc/core/lite";
import type { Edited } from "@sc/project";
import type { Context } from "../context.js";
import { report } from "./diagnostics.js";

/** Prints what `register` or `unregister` did to the settings. */
export function printChanges({ value, notes, diagnostics }: Edited, context: Context): void {
  const { options, terminal } = context;
  if (options.json) terminal.printJson(value);
  for (const { action, kind, name } of options.json ? [] : value) {
    const subject = terminal.colors.bold(printableLine(name));
    terminal.print(`${action.padEnd(10)}${kind.padEnd(6)}${subject}`);
  }
  report(diagnostics, context);
  for (const note of notes) terminal.note(printable(note));
}
