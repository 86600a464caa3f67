import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { extensionOf, RUNNERS } from "@sc/core/scripts";
import { scriptCommand } from "../command-line/interpreter.js";
import { readScript, type ToolCommand } from "../command-line/tool-command.js";
import type { LaunchContext } from "../launch/launch-context.js";

/** A command that a person or a host typed. A script named first gets its interpreter. */
export function givenCommand(argv: readonly string[], context: LaunchContext): ToolCommand {
  const [program = "", ...args] = argv;
  const toFile = (word: string) => resolve(context.cwd, word);
  const isScript = (word: string) => RUNNERS.has(extensionOf(word)) && existsSync(toFile(word));
  if (!program.includes("/") || !isScript(program)) {
    return { argv, scripts: args.filter(isScript).map(toFile) };
  }
  // Started by itself, it would need a run bit, and its shebang could pass over the skill's packages.
  const file = toFile(program);
  return { ...scriptCommand({ file, text: readScript(file) }, args, context), scripts: [file] };
}
