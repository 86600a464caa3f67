import type { Command } from "commander";
import { type Context, projectOf } from "../context.js";
import { printChanges } from "../output/changes.js";
import { collect } from "./shared-options.js";

export function define(command: Command, context: Context): void {
  command
    .argument("[names...]", "skills or tools, as with --skill and --tool")
    .option(
      "--skill <name>",
      "a skill; one in a registered folder is disabled (repeatable)",
      collect,
    )
    .option("-d, --dir <folder>", "a registered folder (repeatable)", collect)
    .option("--tool <name>", "a registered tool (repeatable)", collect)
    .action(async (names, { skill: skills, dir: dirs, tool: tools }) => {
      printChanges(await projectOf(context).unregister({ names, skills, dirs, tools }), context);
    });
}
