import type { Command } from "commander";
import { type Context, projectOf } from "../context.js";
import { changeSources } from "../output/source-changes.js";

export function define(command: Command, context: Context): void {
  command
    .argument("<skills...>", "added skills")
    .option("--force", "also delete the files that you edited")
    .action(async (skills, flags) => {
      await changeSources(context, flags, () => projectOf(context).remove(skills, flags));
    });
}
