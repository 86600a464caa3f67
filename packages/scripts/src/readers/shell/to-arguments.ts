import type { Argument } from "@sc/core/scripts";
import { fitDefault, longestFlag } from "../../reading/arguments.js";
import { commentOf } from "./comments.js";
import { isGlob } from "./compare.js";
import { lineOfUse, nameFromUse } from "./guess-name.js";
import type { Help, Placeholder } from "./help.js";
import type { Option } from "./run.js";
import type { Input, Rest } from "./values.js";

/** Where the words about one command are found. */
export interface Wording {
  readonly help: Help;
  readonly text: string;
  /** The spellings of each subcommand that leads to it. */
  readonly path: readonly (readonly string[])[];
}

const COUNT_NAME = /(?:^|_)(?:count|limit|max|num|port|page|offset|lines|retries|n)(?:_|$)/i;
const VAGUE_NAME =
  /^(?:_|a|arg|args|argv|param|p|opt|val|v|positionals?|rest|remaining)(?:_?args)?_?\d*$/i;
const MAX_HINTS = 12;

export function optionArgument(option: Option, { help, text, path }: Wording): Argument {
  const { flags, arity, input, node, isJoined, repeats } = option;
  const flag = longestFlag(flags);
  const isLetter = /^-\w$/.test(flag) && input.name !== undefined && !VAGUE_NAME.test(input.name);
  const name = isLetter
    ? parameterName(input.name ?? "")
    : flag.replace(/^-+/, "").replace(/\W/g, "_");
  const described = help.lineOf(flags, path)?.description ?? (node && commentOf(node, text, false));
  const base = { name, flags, arity, required: false };
  if (arity === 0) return { ...base, kind: "switch", type: "string", help: described };
  return {
    ...base,
    ...valueTraits(input, name, described, repeats === true),
    required: input.isRequired,
    ...(isJoined && { join: "equals" }),
    ...(repeats && { repeats }),
  };
}

export function positionalArgument(
  input: Input,
  shown: Placeholder | undefined,
  fallbackName: string,
  { help, path }: Wording,
): Argument {
  const own = [
    input.name,
    shown?.name.includes("|") ? undefined : shown?.name,
    input.helperName,
    input.reportedName,
  ];
  const names = own.map((name) =>
    name === undefined || VAGUE_NAME.test(name) ? "" : parameterName(name),
  );
  const found =
    names.find((name) => /^[a-z]/i.test(name)) ?? nameFromUse(input)?.replaceAll("-", "_");
  const name = found ?? fallbackName;
  const spellings = [name, name.toUpperCase(), ...(shown ? [shown.name] : [])];
  const isTelling = shown && parameterName(shown.name) !== name && shown.name.length > 3;
  const described =
    help.lineOf(spellings, path)?.description ??
    (isTelling ? shown.name : found ? undefined : lineOfUse(input));
  // With no check and no fallback in the code, the usage line decides, and else it is needed.
  const isAssumed = shown
    ? !shown.isOptional && input.default === undefined
    : !input.isOptional && (input.isUsed || input.name !== undefined);
  const required =
    input.isRequired || (isAssumed && !(input.isOptional && input.isUsed && hasFallback(input)));
  const filler =
    input.absence === undefined ? "" : input.absence === "counted" ? input.default : undefined;
  return {
    name,
    flags: [],
    arity: 1,
    ...valueTraits(input, name, described, false),
    required,
    ...(!required && filler !== undefined && { filler }),
  };
}

function hasFallback(input: Input): boolean {
  return input.default !== undefined;
}

export function restArgument(
  rest: Rest,
  first: Input | undefined,
  shown: Placeholder | undefined,
  wording: Wording,
) {
  const isRequired = rest.isRequired || first?.isRequired === true;
  const isOptional = !isRequired && (rest.isOptional || !shown);
  const merged = Object.assign(rest, { isRequired, isOptional, absence: "recognised" });
  const argument = positionalArgument(
    merged,
    shown,
    rest.form === "text" ? "text" : "args",
    wording,
  );
  if (rest.form === "text") return argument;
  return {
    ...argument,
    arity: argument.required ? "+" : "*",
    default: undefined,
  } satisfies Argument;
}

/** The flags that a script compares its last positional with, as switches of which one may be given. */
export function flagArguments(input: Input, areExclusive: boolean, wording: Wording): Argument[] {
  const all = [...input.compared];
  const long = all.filter((flag) => flag.startsWith("--"));
  const flags = long.length > 0 ? long : all;
  return flags.map((flag) => ({
    ...optionArgument({ flags: [flag], arity: 0, input }, wording),
    name: flag.replace(/^-+/, "").replace(/\W/g, "_"),
    ...(areExclusive &&
      flags.length > 1 && { exclusive: { id: input.position ?? 0, required: false } }),
  }));
}

function valueTraits(input: Input, name: string, described: string | undefined, isList: boolean) {
  const { choices, compared } = input;
  const isCount = COUNT_NAME.test(name) && /^(?:0|[1-9]\d*)$/.test(input.default ?? "");
  const type =
    !choices && compared.size === 0 && (input.isInteger || isCount) ? "integer" : "string";
  const known = [...compared].filter((word) => word !== "" && !isGlob(word)).slice(0, MAX_HINTS);
  const hint =
    !choices && known.length > 0 && !described ? `Known values: ${known.join(", ")}.` : undefined;
  return {
    kind: "value",
    type,
    help: described ?? hint,
    default: fitDefault(input.default, type, isList),
    choices: choices && [...new Set(choices)],
  } as const;
}

function parameterName(text: string): string {
  const name = /[a-z]/.test(text) ? text : text.toLowerCase();
  return name
    .replace(/\W+/g, "_")
    .replace(/^_+|_+$/g, "")
    .slice(0, 40);
}
