import {
  callFailure,
  type JsonObject,
  type JsonSchema,
  messageOf,
  ScError,
  type SkillDefinition,
} from "@sc/core/lite";
import { splitCommand } from "@sc/runner";
import type { Argument, Command, Option } from "commander";
import { loadCommander } from "#libraries";
import type { CallableTool } from "../entries/entry.js";
import { runHandler, type ToolHandler } from "../entries/run-handler.js";

/** What options and positionals have in common. */
interface Parameter {
  readonly description?: string;
  /** The type of each value; `string` by default. An option that takes none is a boolean. */
  readonly type?: "string" | "integer" | "number";
  readonly choices?: readonly (string | number)[];
  readonly default?: unknown;
}

export interface CommandOption extends Parameter {
  /** In Commander's notation, such as `-c, --cups <n>` or `--no-milk`. */
  readonly flags: string;
  readonly required?: boolean;
}

export interface CommandArgument extends Parameter {
  /** In Commander's notation: `<kind>`, `[kind]` or `[kinds...]`. */
  readonly name: string;
}

/** A command of a skill that is registered from code. */
export interface SkillCommand {
  readonly name: string;
  readonly description?: string;
  readonly arguments?: readonly CommandArgument[];
  readonly options?: readonly CommandOption[];
  /** Gets positionals and options by name, the same from typed arguments as from a string. */
  readonly handler: ToolHandler<JsonObject>;
}

/** Throws at once for a command that could never be called. */
export function commandTools(
  commands: readonly SkillCommand[],
  skill: SkillDefinition,
): CallableTool[] {
  let tools: CallableTool[];
  try {
    if (!Array.isArray(commands)) throw new Error("they are not a list");
    tools = commands.map((command) => commandTool(command, skill.tags));
  } catch (cause) {
    const message = `The commands of "${skill.name}" can't be used: ${messageOf(cause)}`;
    const hint =
      'Write [{name, handler, arguments: [{name: "<kind>"}], options: [{flags: "--cups <n>"}]}].';
    throw new ScError("registry/invalid-skill", message, { hint, cause });
  }
  if (new Set(tools.map(({ name }) => name)).size === tools.length) return tools;
  throw new ScError("registry/duplicate", `Two commands of "${skill.name}" have the same name.`);
}

function commandTool(command: SkillCommand, capabilities: readonly string[]): CallableTool {
  if (!command.name || typeof command.handler !== "function") {
    throw new Error("each needs a name and a handler");
  }
  const handler = command.handler.bind(command);
  const parameters = schemaOf(command);
  return {
    name: command.name,
    description: command.description ?? "",
    parameters,
    capabilities,
    origin: "declared",
    run: (args, call) => runHandler(handler, args, call),
    async runCommand(text, call) {
      const split = splitCommand(text);
      if ("failure" in split) return split.failure;
      const parsed = parseWords(command, split.words);
      if (typeof parsed === "string") return callFailure("call/invalid-arguments", parsed);
      const { validateArguments } = await import("@sc/core/validate");
      const checked = validateArguments(parameters, parsed, { fillDefaults: true });
      if (!checked.ok) return callFailure("call/invalid-arguments", checked.message);
      return runHandler(handler, checked.value, call);
    },
  };
}

/** Commander only assigns words to names. Types, choices and defaults are the schema's. */
function buildParser(command: SkillCommand): Command {
  const commander = loadCommander();
  const silent = () => {};
  const parser = new commander.Command(command.name)
    .exitOverride()
    .helpOption(false)
    .configureOutput({ writeOut: silent, writeErr: silent });
  for (const { name } of command.arguments ?? []) parser.argument(name);
  for (const { flags } of command.options ?? []) parser.option(flags);
  return parser;
}

/** The arguments by name, or what is wrong with the words. */
function parseWords(command: SkillCommand, words: readonly string[]): JsonObject | string {
  // A parser keeps what it has parsed, so each call has its own.
  const parser = buildParser(command).action(() => {});
  try {
    parser.parse(words, { from: "user" });
  } catch (error) {
    const flags = parser.options.map((option) => option.flags).join("; ") || "none";
    return `${messageOf(error).replace(/^error: /, "")}\nOptions: ${flags}`;
  }
  const positionals = parser.registeredArguments
    .map((argument, index) => [argument.name(), parser.processedArgs[index]])
    .filter((_, index) => index < parser.args.length);
  return { ...Object.fromEntries(positionals), ...parser.opts() };
}

function schemaOf(command: SkillCommand): JsonSchema {
  const parser = buildParser(command);
  const properties = new Map<string, JsonSchema>();
  const required: string[] = [];
  for (const [index, spec] of (command.arguments ?? []).entries()) {
    const argument = parser.registeredArguments[index] as Argument;
    properties.set(argument.name(), annotate(valueSchema(spec, argument.variadic), spec));
    if (argument.required) required.push(argument.name());
  }
  for (const [index, spec] of (command.options ?? []).entries()) {
    const option = parser.options[index] as Option;
    const name = option.attributeName();
    // `--no-milk` after `--milk` is only another way to write the same parameter.
    if (properties.has(name) && option.negate) continue;
    properties.set(name, annotate(optionSchema(spec, option), spec));
    if (spec.required) required.push(name);
  }
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
    additionalProperties: false,
  };
}

function optionSchema(spec: CommandOption, option: Option): JsonSchema {
  if (option.negate) return { type: "boolean", default: true };
  if (option.isBoolean()) return { type: "boolean" };
  const value = valueSchema(spec, option.variadic);
  return option.optional ? { anyOf: [value, { type: "boolean" }] } : value;
}

function valueSchema({ type = "string", choices }: Parameter, variadic: boolean): JsonSchema {
  const value = { type, ...(choices && { enum: choices }) };
  return variadic ? { type: "array", items: value } : value;
}

function annotate(schema: JsonSchema, spec: Parameter): JsonSchema {
  return {
    ...schema,
    ...(spec.description !== undefined && { description: spec.description }),
    ...(spec.default !== undefined && { default: spec.default }),
  };
}
