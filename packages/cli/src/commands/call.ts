import { type CallResult, ScError } from "@sc/core/lite";
import type { Language } from "@sc/registry";
import type { Command } from "commander";
import { type Context, type DirOption, projectOf } from "../context.js";
import { interruptible } from "../interruptible.js";
import { printResult } from "../output/call-result.js";
import { printable } from "../output/printable.js";
import { readInput } from "../read-input.js";
import {
  dirOption,
  envOption,
  langOption,
  sandboxOption,
  timeoutOption,
} from "./shared-options.js";

interface Options extends DirOption {
  readonly args?: string;
  readonly stdin?: string;
  readonly sandbox?: boolean;
  readonly dryRun?: boolean;
  readonly timeout?: number;
  readonly env?: readonly string[];
  readonly lang?: Language;
}

const EXAMPLES = `
Examples:
  sc call skill:tea brew --args '{"kind": "green", "cups": 2}'
  sc call tea__brew --args '{"kind": "green"}' --dry-run
  sc call tea brew -- --kind green`;

export function define(command: Command, context: Context): void {
  command
    .usage("[options] <plugin> [tool] [-- <words...>]")
    .argument("<plugin>", "such as skill:tea; or, alone, a tool's exported name")
    .argument("[tool]", "the tool's name in that plugin")
    .argument("[words...]", "after --, a script's own arguments, in place of --args")
    .option("--args <json>", "the arguments, as a JSON object")
    .option("--stdin <file>", "give the script this file's text as input; - for sc's own")
    .option("--dry-run", "show what would be started, and start nothing")
    .addOption(sandboxOption(command))
    .addOption(timeoutOption(command))
    .addOption(envOption(command))
    .addOption(langOption(command))
    .addOption(dirOption(command))
    .addHelpText("after", EXAMPLES)
    .action((_plugin, _tool, _words, options) => call(command.args, options, context));
}

async function call(operands: string[], options: Options, context: Context): Promise<void> {
  const dashes = context.args.indexOf("--");
  const words = dashes < 0 ? [] : context.args.slice(dashes + 1);
  const [first, second, ...excess] = operands.slice(0, operands.length - words.length);
  if (
    first === undefined ||
    excess.length > 0 ||
    (words.length > 0 && options.args !== undefined)
  ) {
    const message = "Name a plugin and a tool, then give --args, or the script's words after --.";
    throw new ScError("usage/invalid-option", message);
  }
  const target = second === undefined ? first : { plugin: first, tool: second };
  const project = projectOf(context, options);
  const stdin = options.stdin === undefined ? undefined : await readInput(options.stdin, context);
  const given = { ...options, words, stdin, timeoutMs: options.timeout, caller: "call" };
  const result = await interruptible(context, (signal) =>
    project.call(target, options.args, { ...given, signal }),
  );
  if (!result.ok) context.exitCode ||= 1;
  const isPage = second === "instructions" || first.endsWith("__instructions");
  if (context.options.json) context.terminal.printJson(result);
  else printResult(isPage ? printablePage(result) : result, context);
}

/** A page is a skill's text, so unlike a script's output it is escaped for a pipe too. */
function printablePage(result: CallResult): CallResult {
  return { ...result, output: printable(result.output) };
}
