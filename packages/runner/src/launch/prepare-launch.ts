import { type CallResult, callFailure, type JsonObject, ScError } from "@sc/core/lite";
import type { ScriptTool, Start } from "@sc/core/scripts";
import { type Launch, minimalVariables } from "@sc/core/system";
import { splitCommand } from "../command-line/split-command.js";
import { toolCommand } from "../command-line/tool-command.js";
import { advise } from "./advise.js";
import { checkMachine } from "./check-machine.js";
import type { LaunchContext } from "./launch-context.js";

/** Arguments that fit the tool's schema, or the text that follows its name on a command line. */
export type LaunchInput = { readonly args: JsonObject } | { readonly command: string };

/** The process that a call stands for, or why there can be none. It starts nothing. */
export function prepareLaunch(
  tool: ScriptTool,
  input: LaunchInput,
  context: LaunchContext,
): { launch: Launch } | { failure: CallResult } {
  const { start } = tool;
  if (!start) return { failure: notRunnable(tool, context) };
  const call =
    "args" in input && takesOnlyCommand(start, input.args) ? asCommand(input.args) : input;
  const given = "command" in call ? splitCommand(call.command) : call;
  if ("failure" in given) return given;

  try {
    const { argv, variables, scripts } = toolCommand(tool, start, given, context);
    if (argv.some((word) => word.includes("\0"))) {
      const message = "A value holds a NUL character, which no command line can carry. Remove it.";
      throw new ScError("scripts/unpassable-value", message);
    }
    const env = { ...variables, ...variablesFor(context) };
    const words = "words" in given ? given.words : [];
    const launch: Launch = {
      argv,
      cwd: context.cwd,
      env,
      advise: (stderr) => advise({ argv, env, words, scripts, stderr }, context),
    };
    if (!context.dryRun) checkMachine(launch, scripts, context);
    return { launch };
  } catch (error) {
    if (!ScError.is(error)) throw error;
    return { failure: callFailure(error.code, error.message) };
  }
}

/** Whether `command`, if there is one among `args`, is no argument of the program's own. */
function takesOnlyCommand(start: Start, args: JsonObject): boolean {
  if (start.kind === "template") return false;
  if (start.kind === "program" || !start.grammar) return true;
  const isEmpty = start.grammar.levels.every(({ bindings }) => bindings.length === 0);
  return isEmpty && "command" in args;
}

function asCommand({ command }: JsonObject): LaunchInput {
  return { command: String(command ?? "") };
}

function variablesFor(context: LaunchContext): Record<string, string> {
  const { skill, passEnv, variables = {}, env } = context;
  const names = [
    ...(skill?.requires.env ?? []),
    ...(skill?.primaryEnv ? [skill.primaryEnv] : []),
    ...Object.keys(variables),
    ...passEnv,
  ];
  const passed = names.flatMap((name) => {
    const value = env[name] || (variables[name] ?? env[name]);
    return typeof value === "string" ? [[name, value] as const] : [];
  });
  return { ...minimalVariables(context), ...Object.fromEntries(passed) };
}

function notRunnable({ name }: ScriptTool, { skill, plugin }: LaunchContext): CallResult {
  const remedy = skill
    ? `Follow the skill's instructions instead: ext_skill({"plugin": ${JSON.stringify(plugin)}}), or sc describe ${plugin}.`
    : 'Add "run", an argument vector, to its declaration.';
  return callFailure(
    "scripts/not-runnable",
    `"${name}" is declared with no way to run it. ${remedy}`,
  );
}
