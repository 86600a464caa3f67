import type { Command } from "commander";
import { type Context, projectOf } from "../context.js";
import { printTable } from "../output/table.js";
import { digits } from "../output/words.js";
import { positiveInteger } from "./shared-options.js";

export function define(command: Command, context: Context): void {
  command
    .option("-n, --limit <count>", "only the last ones (default: all)", positiveInteger("--limit"))
    .action(({ limit }) => log(limit, context));
}

async function log(limit: number | undefined, context: Context): Promise<void> {
  const { terminal } = context;
  const entries = (await projectOf(context).log()).slice(limit ? -limit : 0);
  if (context.options.json) return terminal.printJson(entries);
  if (entries.length === 0) return terminal.note("No call has been made yet.");
  const rows = entries.map(({ time, caller, plugin, tool, outcome, duration }) => {
    return [time.replace(/\.\d+/, ""), caller, plugin, tool, outcome, `${digits(duration)} ms`];
  });
  printTable(terminal, ["TIME", "CALLER", "PLUGIN", "TOOL", "OUTCOME", "DURATION"], rows);
}
