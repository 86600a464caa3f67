import type { Argument, Binding, Level, Program, ScriptStart, Spelling } from "@sc/core/scripts";
import { stemOf } from "@sc/core/scripts";
import { brief, sentence } from "../reading/brief.js";
import type { Draft } from "../reading/draft.js";
import type { Reader } from "../reading/reader.js";
import { parametersOf } from "./argument-schema.js";

const PARTIAL = "It may take more arguments than these; see the skill's instructions.";
const EXTRA: Argument = {
  name: "extra_args",
  flags: [],
  help: "Any other arguments, one word each, as the skill's instructions write them.",
  kind: "value",
  type: "string",
  arity: "*",
  required: false,
};

/** A tool for the program, if it runs by itself, and for each subcommand that does. */
export function typedTools(program: Program, reader: Reader, start: ScriptStart): Draft[] {
  const visit = (parents: readonly Program[], last: Program): Draft[] => [
    ...(last.runnable ? [draftOf(parents, last, reader, start)] : []),
    ...last.subcommands.flatMap((subcommand) => visit([...parents, last], subcommand)),
  ];
  return visit([], program);
}

/** How many parameters its tools would have in all. Each repeats those of its parents. */
export function parameterCount(program: Program, inherited = 0): number {
  const own = inherited + program.arguments.length;
  return program.subcommands.reduce((sum, child) => sum + parameterCount(child, own), own);
}

function draftOf(
  parents: readonly Program[],
  last: Program,
  reader: Reader,
  start: ScriptStart,
): Draft {
  const chain = [...parents, last];
  const path = chain.slice(1).map(({ name }) => name);
  const spelling: Spelling = Object.assign(
    { ...reader.spelling },
    ...chain.map((program) => program.spelling),
  );
  const named = nameArguments(chain, spelling);
  const extra = last.takesExtra && !named.flat().some(({ name }) => name === EXTRA.name);
  const levels = chain.map(
    (program, depth): Level => ({
      name: program.name,
      bindings: (named[depth] ?? []).map(bindingOf),
      ...(program.filePrefixes && { filePrefixes: program.filePrefixes }),
      ...(program === last &&
        last.subcommands.length > 0 && {
          subcommands: last.subcommands.flatMap(({ name, aliases = [] }) => [name, ...aliases]),
        }),
    }),
  );

  const isOpaque = last.partial && named.every((level) => level.length === 0);
  const summary = sentence(brief(last.description ?? "", 300));
  const opening = summary || `Runs ${[start.script, ...path].join(" ")}.`;
  return {
    name: path.map((word) => word.replace(/^-+/, "")).join("_") || stemOf(start.script),
    isSubcommand: path.length > 0,
    summary,
    description: last.partial && !isOpaque ? `${opening} ${PARTIAL}` : opening,
    ...(!isOpaque && { parameters: parametersOf(extra ? [...named, [EXTRA]] : named) }),
    origin: reader.origin,
    start: { ...start, grammar: { spelling, levels, ...(extra && { extra: EXTRA.name }) } },
  };
}

/** Each level's arguments, under names that are unique among all of them. */
function nameArguments(chain: readonly Program[], spelling: Spelling): Argument[][] {
  const names = new Set<string>();
  const flags = new Set<string>();
  // A child's option hides its parent's.
  const isInherited = ({ required, flags: own }: Argument) =>
    own.length === 0
      ? spelling.positionalsBeforeSubcommand
      : required || !own.every((flag) => flags.has(flag));

  const levels = chain.toReversed().map((program, height) =>
    apart(height === 0 ? program.arguments : program.arguments.filter(isInherited)).map(
      (argument) => {
        const prefix = height > 0 && names.has(argument.name) ? `${program.name || "global"}_` : "";
        let name = prefix + argument.name;
        for (let count = 2; names.has(name); count++) name = `${prefix}${argument.name}_${count}`;
        names.add(name);
        for (const flag of argument.flags) flags.add(flag);
        return { ...argument, name };
      },
    ),
  );
  return levels.reverse();
}

/** Names options that store to the same place after their flags. */
function apart(level: readonly Argument[]): Argument[] {
  const uses = new Map<string, number>();
  for (const { name } of level) uses.set(name, (uses.get(name) ?? 0) + 1);
  return level.map((argument) => {
    const { default: _, negation, ...bare } = argument;
    const flag = bare.flags.find((spelling) => spelling.startsWith("--")) ?? bare.flags[0];
    if (uses.get(bare.name) === 1 || flag === undefined) return argument;
    const name = flag.replace(/^-+/, "").replaceAll("-", "_");
    // Such a switch says whether its flag is given, whatever the script then stores.
    return bare.kind === "switch" ? { ...bare, name } : { ...argument, name };
  });
}

function bindingOf({ help, choices, type, default: fallback, ...binding }: Argument): Binding {
  // A positional's default stands in for it where a later one is given.
  return binding.flags.length === 0 && fallback !== undefined
    ? { ...binding, default: fallback }
    : binding;
}
