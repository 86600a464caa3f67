import { printable, printableLine } from "@sc/core/lite";
import type { SourceChange, SourceChanges, SourceOptions } from "@sc/project";
import type { Context } from "../context.js";
import { interruptible } from "../interruptible.js";
import { agree } from "./agree.js";
import { report } from "./diagnostics.js";

const MOST_DIFF_LINES = 40;

/** Runs `add`, `update` or `remove`. An update is shown first, and at a terminal it is asked about. */
export async function changeSources(
  context: Context,
  flags: { readonly yes?: boolean; readonly dryRun?: boolean },
  work: (options: Pick<SourceOptions, "confirm" | "signal">) => Promise<SourceChanges>,
): Promise<readonly SourceChange[]> {
  const { options, terminal } = context;
  const shown = new Map<string, SourceChange>();
  async function confirm(changes: readonly SourceChange[]): Promise<void> {
    for (const change of options.json ? [] : changes) {
      shown.set(change.id, change);
      terminal.print([heading("update", change), ...details(change, context)].join("\n"));
    }
    if (process.stdin.isTTY && process.stderr.isTTY) await agree("Update?", flags.yes);
  }
  const { value, diagnostics } = await interruptible(context, (signal) =>
    work({ confirm, signal }),
  );

  if (options.json) terminal.printJson(value);
  for (const change of options.json ? [] : value) {
    const earlier = shown.get(change.id);
    const rest = earlier
      ? { ...change, files: [], notes: change.notes.slice(earlier.notes.length) }
      : change;
    terminal.print([heading(change.action, change), ...details(rest, context)].join("\n"));
  }
  report(diagnostics, context);
  if (value.length === 0) terminal.note("No skill has been added. To add one: sc add <source>");
  else if (flags.dryRun) terminal.note("This was a dry run: nothing was changed.");
  if (diagnostics.some(({ severity }) => severity === "error")) context.exitCode = 1;
  return value;
}

function heading(label: string, { id, source, ref, commit, verdict }: SourceChange): string {
  const facts = [ref, commit?.slice(0, 7), verdict && `verdict: ${verdict}`].filter(Boolean);
  const origin = printableLine(facts.length > 0 ? `${source} (${facts.join(", ")})` : source);
  return `${label.padEnd(10)}${id}  ${origin}`;
}

function details({ files, notes, differences }: SourceChange, { options, terminal }: Context) {
  const { green, red, dim } = terminal.colors;
  const paint = (line: string) => (line[0] === "+" ? green : line[0] === "-" ? red : dim)(line);
  const fileLines = (differences ? files : []).flatMap(({ path, action, isCode, diff }) => {
    const lines = diff && (isCode || options.verbose) ? printable(diff).split("\n") : [];
    const most = options.verbose ? lines.length : MOST_DIFF_LINES;
    const more =
      lines.length > most ? [`${lines.length - most} more lines. Add --verbose to see them.`] : [];
    const title = `${action.padEnd(9)}${printableLine(path)}${isCode ? " (code)" : ""}`;
    return [title, ...[...lines.slice(0, most), ...more].map((line) => `  ${paint(line)}`)];
  });
  return [...fileLines, ...notes.map(printableLine)].map((line) => `  ${line}`);
}
