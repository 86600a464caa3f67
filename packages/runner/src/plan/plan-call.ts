import { type CallResult, callFailure, type JsonObject, LIMITS, ScError } from "@sc/core/lite";
import type { ScriptTool, Start } from "@sc/core/scripts";
import { splitCommand } from "../command-line/split-command.js";
import { type ToolCommand, toolCommand } from "../command-line/tool-command.js";
import type { LaunchContext } from "../launch/launch-context.js";
import type { Plan, PlanSource } from "../launch/plan.js";
import { checkMachine, describeMissing } from "./check-machine.js";
import { addConfinement } from "./confinement.js";
import { givenCommand } from "./given-command.js";
import { withUnixLineEnds } from "./line-ends.js";
import { addPackages, withPackagesOnPath } from "./packages.js";
import { isOwnVariable, skillVariables } from "./variables.js";

/** Arguments that fit the tool's schema, or the text that follows its name on a command line. */
export type LaunchInput = { readonly args: JsonObject } | { readonly command: string };

/** A plan, or why there can be none. */
export type Planned = { readonly plan: Plan } | { readonly failure: CallResult };

type Command = ToolCommand & { readonly cwd?: string; readonly words?: readonly string[] };

/** The process that a call of a tool stands for. It starts nothing. */
export function planCall(tool: ScriptTool, input: LaunchInput, context: LaunchContext): Planned {
  const { start } = tool;
  if (!start) return { failure: notRunnable(tool, context) };
  const call =
    "args" in input && takesOnlyCommand(start, input.args) ? asCommand(input.args) : input;
  const given = "command" in call ? splitCommand(call.command) : call;
  if ("failure" in given) return given;
  const words = "words" in given ? given.words : [];
  return planWith(
    (searching) => ({ ...toolCommand(tool, start, given, searching), words }),
    context,
  );
}

/** The process that runs any command as the skill's tools are run. It starts nothing. */
export function planCommand(argv: readonly string[], context: LaunchContext): Planned {
  return planWith((searching) => givenCommand(argv, searching), context);
}

function planWith(build: (context: LaunchContext) => Command, context: LaunchContext): Planned {
  try {
    const searching = withPackagesOnPath(context);
    const plan = addConfinement(
      addPackages(basePlan(build(searching), searching), context),
      context,
    );
    if ([...plan.argv, ...Object.entries(plan.env).flat()].some((word) => word.includes("\0"))) {
      const message = "A value holds a NUL character, which no command line can carry. Remove it.";
      throw new ScError("scripts/unpassable-value", message);
    }
    if (!context.dryRun) checkMachine(plan, searching);
    return { plan };
  } catch (error) {
    if (!ScError.is(error)) throw error;
    return { failure: callFailure(error.code, error.message) };
  }
}

function basePlan(command: Command, context: LaunchContext): Plan {
  const { stdin, timeoutMs = LIMITS.callMs, maxOutputBytes = LIMITS.outputBytes } = context;
  const pluginRoot = context.skill?.pluginRoot;
  const env = {
    ...command.variables,
    ...skillVariables(context),
    ...(pluginRoot && { CLAUDE_PLUGIN_ROOT: pluginRoot }),
  };
  const cwd = command.cwd ?? context.cwd;
  return {
    argv: withUnixLineEnds(command.argv, cwd),
    cwd,
    env,
    ...(stdin !== undefined && { stdin }),
    limits: { timeoutMs, maxOutputBytes },
    source: sourceOf(command, env, context),
  };
}

function sourceOf(
  { scripts, words = [] }: Command,
  passed: Plan["env"],
  context: LaunchContext,
): PlanSource {
  const { plugin, baseDir, skill, env, scCommand = ["sc"] } = context;
  const withheld = Object.keys(env).filter(
    (name) => env[name] && !Object.hasOwn(passed, name) && !isOwnVariable(name),
  );
  const source = { plugin, baseDir, scCommand, scripts, words, withheld };
  if (!skill) return source;
  const { content, files, missing, pluginRoot } = skill;
  const unmetSettings = missing.filter(({ kind }) => kind === "config").map(describeMissing);
  return { ...source, skill: { content, files, unmetSettings, ...(pluginRoot && { pluginRoot }) } };
}

/** Whether a `command` among `args` is the whole command line, not an argument of that name. */
function takesOnlyCommand(start: Start, args: JsonObject): boolean {
  if (start.kind === "template" || start.kind === "http") return false;
  if (start.kind === "program" || !start.grammar) return true;
  const isEmpty = start.grammar.levels.every(({ bindings }) => bindings.length === 0);
  return isEmpty && "command" in args;
}

function asCommand({ command }: JsonObject): LaunchInput {
  return { command: String(command ?? "") };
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
