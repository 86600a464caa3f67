import type { Command } from "commander";
import { type Context, projectOf } from "../context.js";
import { printChanges } from "../output/changes.js";
import { collect } from "./shared-options.js";

const EXAMPLES = `
Examples:
  sc register --dir skills
  sc register --skill tea --dir ~/more-skills --capability drinks
  sc register --tool tools/brew.json`;

export function define(command: Command, context: Context): void {
  command
    .option("--skill <name>", "one skill: its id or name, or its path (repeatable)", collect)
    .option("-d, --dir <folder>", "where --skill is; alone, all its skills (repeatable)", collect)
    .option("--tool <file>", "a JSON file with a tool or a list of tools (repeatable)", collect)
    .option("--capability <label>", "a label for what is registered (repeatable)", collect)
    .addHelpText("after", EXAMPLES)
    .action(async ({ skill: skills, dir: dirs, tool: tools, capability: capabilities }) => {
      const edited = await projectOf(context).register({ skills, dirs, tools, capabilities });
      printChanges(edited, context);
    });
}
