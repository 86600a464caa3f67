import type { Command } from "commander";
import { type Context, type DirOption, projectOf } from "../context.js";
import { printFindings } from "../output/findings.js";
import { collect } from "./shared-options.js";

interface Options extends DirOption {
  readonly host?: readonly string[];
  readonly strict?: boolean;
}

export function define(command: Command, context: Context): void {
  command
    .argument("[skills...]", "skills' folders, files or ids, or folders of skills (default: all)")
    .option("--host <host>", "check for this host only, or for an exporter (repeatable)", collect)
    .option("--strict", "exit with 1 on a warning too")
    .action((names, options) => check(names, options, context));
}

async function check(names: readonly string[], options: Options, context: Context): Promise<void> {
  const { skills, findings } = await projectOf(context, options).check(names, {
    hosts: options.host,
  });
  if (context.options.json) context.terminal.printJson(findings);
  else printFindings(findings, skills, context);
  const failing = options.strict ? ["error", "warning"] : ["error"];
  if (findings.some(({ severity }) => failing.includes(severity))) context.exitCode = 1;
}
