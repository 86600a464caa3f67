import type { HostSyncOptions } from "@sc/project";
import type { Command } from "commander";
import { type Context, type DirOption, projectOf } from "../context.js";
import { chooseLauncher } from "../launcher.js";
import { report } from "../output/diagnostics.js";
import { printSync } from "../output/sync-plan.js";
import { dirOption } from "./shared-options.js";

interface Options extends DirOption, Omit<HostSyncOptions, "launcher"> {
  readonly check?: boolean;
  readonly launcher?: string;
}

const EXAMPLES = `
Examples:
  sc sync nanobot --to ~/.nanobot/workspace --host-config ~/.nanobot/config.json
  sc sync overstory --to . --check
  sc sync ollama --to ~ --available`;

export function define(command: Command, context: Context): void {
  command
    .argument("<host>", "nanobot, overstory, ollama, or an exporter's name or path")
    .requiredOption(
      "--to <folder>",
      "nanobot's workspace, overstory's repository, or for Ollama a project or ~",
    )
    .option("--dry-run", "show the plan, and change nothing")
    .option("--check", "change nothing, and exit with 1 if anything differs")
    .option("--available", "leave out the skills whose requirements this machine does not meet")
    .option("--force", "replace or remove files that were edited, or that sync did not write")
    .option("--prune", "also remove the skills that were synced before and are left out now")
    .option("--launcher <command>", "how written files start sc (default: as it is installed)")
    .option("--host-config <file>", "add `sc serve` and the needed variables to nanobot's settings")
    .addOption(dirOption(command))
    .addHelpText("after", EXAMPLES)
    .action((host, options) => sync(host, options, context));
}

async function sync(host: string, options: Options, context: Context): Promise<void> {
  const dryRun = options.check || options.dryRun === true;
  const launcher = await chooseLauncher(options.launcher, context);
  const result = await projectOf(context, options).sync(host, { ...options, dryRun, launcher });
  if (context.options.json) context.terminal.printJson(result);
  else printSync(result, dryRun, context);
  report(result.diagnostics, context);
  if (options.check && result.drift) context.exitCode = 1;
}
