import type { Command } from "commander";
import { type Context, projectOf } from "../context.js";
import { changeSources } from "../output/source-changes.js";

export function define(command: Command, context: Context): void {
  command
    .argument("[skills...]", "added skills (default: all)")
    .option("--dry-run", "show what would change, and change nothing")
    .option("--ref <ref>", "follow this branch, tag or commit from now on")
    .option("--force", "replace the files that you edited")
    .option("--accept-risk", "update a skill even if vetting blocks the new version")
    .option("-y, --yes", "do not ask")
    .action(async (skills, flags) => {
      const project = projectOf(context);
      await changeSources(context, flags, (more) => project.update(skills, { ...flags, ...more }));
    });
}
