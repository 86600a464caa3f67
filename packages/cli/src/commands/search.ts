import type { Command } from "commander";
import { type Context, type DirOption, projectOf } from "../context.js";
import { report } from "../output/diagnostics.js";
import { printTable } from "../output/table.js";
import { dirOption, positiveInteger } from "./shared-options.js";

interface Options extends DirOption {
  readonly limit: number;
}

export function define(command: Command, context: Context): void {
  command
    .argument("<query...>", "what you want to do, in English or Chinese")
    .option("-n, --limit <count>", "how many matches to show", positiveInteger("--limit"), 10)
    .addOption(dirOption(command))
    .action((words: string[], options) => search(words.join(" "), options, context));
}

async function search(query: string, options: Options, context: Context): Promise<void> {
  const { terminal } = context;
  const { value: hits, diagnostics } = await projectOf(context, options).search(query, options);
  if (context.options.json) {
    terminal.printJson(hits);
  } else {
    const rows = hits.map(({ plugin, tool = "", description }) => [plugin, tool, description]);
    printTable(terminal, ["PLUGIN", "TOOL", "DESCRIPTION"], rows);
    if (hits.length === 0) terminal.note("Nothing matches. Try other words, or: sc list");
  }
  // A file that was merely repaired has cost the search nothing.
  const relevant = diagnostics.filter(({ severity, file }) => severity === "error" || !file);
  report(context.options.verbose ? diagnostics : relevant, context);
}
