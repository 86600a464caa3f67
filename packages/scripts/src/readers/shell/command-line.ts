import type { Argument, Program } from "@sc/core/scripts";
import type { OptionGroup, Run } from "./run.js";
import {
  flagArguments,
  optionArgument,
  positionalArgument,
  restArgument,
  type Wording,
} from "./to-arguments.js";
import type { Input, Rest } from "./values.js";

type CommandLine = Pick<Program, "arguments" | "spelling" | "takesExtra">;

/**
 * The arguments that follow the last subcommand of a run, in the order in which they must be
 * written. `dispatch` is the position of the next subcommand, if there are any.
 */
export function commandLineOf(
  run: Run,
  dispatch: number | undefined,
  wording: Wording,
): CommandLine {
  const { start } = run;
  const last = lastPosition(run, dispatch);
  const rest = restOf(run, last);
  const shown = wording.help.placeholdersOf(wording.path);
  const groups = run.groups.filter(({ before }) => before === undefined || before >= start);
  const optionsOf = (isAt: (before: number | undefined) => boolean, isInherited: boolean) =>
    groups
      .filter(({ before }) => isAt(before))
      .flatMap(({ options }) => options)
      // Where one loop serves all the subcommands, each reads only some of its options.
      .filter(
        ({ input }) =>
          input.isUsed || input.isRequired || input.compared.size > 0 || isInherited || start === 0,
      )
      .map((option) => ({
        ...optionArgument(option, wording),
        ...(!isInherited && { isLocal: true }),
      }));

  const list: Argument[] = [];
  for (let position = start; position <= last; position++) {
    const input = run.positional(position);
    const isInherited = dispatch !== undefined && position < dispatch;
    list.push(...optionsOf((before) => before === position, position <= (dispatch ?? -1)));
    const later = Array.from({ length: last - position }, (_, at) =>
      run.positional(position + 1 + at),
    );
    const isSubset = ({ compared }: Input) =>
      [...compared].every((flag) => input.compared.has(flag));
    if (!isInherited && [input, ...later].every(isOnlyFlags) && later.every(isSubset)) {
      const areExclusive = !later.some(({ compared }) => compared.size === input.compared.size);
      list.push(
        ...flagArguments(input, areExclusive, wording).map((flag) => ({ ...flag, isLocal: true })),
      );
      break;
    }
    const argument = positionalArgument(
      input,
      shown[position - start],
      `arg${position - start + 1}`,
      wording,
    );
    const isGap = !isRead(input) && !input.isRequired;
    if (isInherited) list.push({ ...argument, required: true });
    else list.push({ ...argument, isLocal: true, ...(isGap && { required: false, filler: "" }) });
  }
  list.push(
    ...optionsOf(
      (before) => before !== undefined && before > last && before <= (dispatch ?? -1),
      true,
    ),
  );
  list.push(
    ...optionsOf(
      (before) => before !== undefined && before > Math.max(last, dispatch ?? -1),
      false,
    ),
  );
  if (rest && rest.form !== "passed") {
    const argument = restArgument(
      rest,
      run.positionals.get(rest.position),
      shown[last + 1 - start],
      wording,
    );
    list.push({ ...argument, isLocal: true });
  }
  list.push(...optionsOf((before) => before === undefined, false));

  return {
    arguments: withoutRepeats(withRequiredFirst(list)),
    spelling: spellingOf(groups, start),
    takesExtra: rest?.form === "passed" || run.doubt !== undefined,
  };
}

function isRead({ isUsed, isStored, compared }: Input): boolean {
  return isUsed || isStored || compared.size > 0;
}

function isOnlyFlags({ isUsed, compared }: Input): boolean {
  return (
    !isUsed && compared.size > 0 && [...compared].every((word) => /^--?[a-z][\w-]*$/i.test(word))
  );
}

function lastPosition(run: Run, dispatch: number | undefined): number {
  const isCovered = (input: Input) =>
    !input.isUsed &&
    !input.isStored &&
    run.rests.some((rest) => rest.isUsed && rest.position <= (input.position ?? 0));
  const read = [...run.positionals].filter(([position, input]) => {
    if (position >= run.limit) return false;
    if (run.branches.has(input)) return input.isUsed;
    // Under `set -u`, storing an argument that is left out ends the script.
    return (isRead(input) && !isCovered(input)) || (input.isRequired && input.name !== undefined);
  });
  const rests = run.rests.filter((rest) => rest.isUsed || rest.isStored);
  const before = rests.length > 0 ? Math.min(...rests.map(({ position }) => position)) - 1 : -1;
  return Math.max(
    run.start - 1,
    (dispatch ?? 0) - 1,
    before,
    ...read.map(([position]) => position),
  );
}

/** The list or text that takes the words after the last positional, if the script reads any. */
function restOf(run: Run, last: number): Rest | undefined {
  if (last + 1 >= run.limit) return undefined;
  const rests = run.rests.filter((rest) => rest.isUsed || rest.isStored);
  const own = rests.filter(
    ({ position }) => position === last + 1 || (position < run.start && last < run.start),
  );
  const named =
    own.find(({ form }) => form === "list") ??
    own.find(({ form, name }) => form === "text" && name);
  const passed = rests.find(({ form }) => form === "passed");
  if (named || !passed) return named ?? own[0];
  // A list that the script collects under a name is more than words to pass on.
  const collected = run.rests.find(
    ({ form, name, position }) => form === "list" && name && position === last + 1,
  );
  return collected && /file|path|url|id|name|item|input/i.test(collected.name ?? "")
    ? collected
    : passed;
}

/** A positional that has no filler can't be left out before a required one. */
function withRequiredFirst(list: readonly Argument[]): Argument[] {
  const lastRequired = list.findLastIndex(({ flags, required }) => flags.length === 0 && required);
  return list.map((argument, index) => {
    const isSkippable = argument.filler !== undefined || argument.default !== undefined;
    const isNeeded = argument.flags.length === 0 && index < lastRequired && !isSkippable;
    return isNeeded ? { ...argument, required: true } : argument;
  });
}

/** Two loops may know the same flag. */
function withoutRepeats(list: readonly Argument[]): Argument[] {
  const seen = new Set<string>();
  return list.filter(({ flags }) => {
    const isNew = !flags.some((flag) => seen.has(flag));
    for (const flag of flags) seen.add(flag);
    return isNew;
  });
}

function spellingOf(groups: readonly OptionGroup[], start: number): Program["spelling"] {
  const [only, other] = groups;
  const canTerminate = !other && only?.hasTerminator && only.before === start;
  return {
    optionLike: groups.some(({ refusesDashes }) => refusesDashes)
      ? "dash"
      : only
        ? "own-flags"
        : "none",
    terminator: canTerminate ? "first" : "none",
  };
}
