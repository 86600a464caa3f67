import type { Command } from "commander";
import { type Context, projectOf } from "../context.js";
import { printTable } from "../output/table.js";
import { shortPath } from "../output/words.js";

export function define(command: Command, context: Context): void {
  command.action(() => formats(context));
}

async function formats(context: Context): Promise<void> {
  const { environment, options, terminal } = context;
  const all = await projectOf(context).formats();
  if (options.json) {
    terminal.printJson(all);
    return;
  }
  const rows = all.map(({ format, package: name, path }) => {
    return [format, name, path === null ? "built in" : shortPath(path, environment)];
  });
  printTable(terminal, ["FORMAT", "PACKAGE", "FROM"], rows);
}
