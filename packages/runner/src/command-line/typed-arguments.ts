import { type JsonObject, ScError } from "@sc/core/lite";
import type { Binding, Grammar, Level, Spelling } from "@sc/core/scripts";
import { positionalWords } from "./positional-words.js";
import { unpassable } from "./refusal.js";
import { isOptionLike, type Occurrence, spellOption } from "./spell-option.js";
import { givenValue, listOf, valueText } from "./value-text.js";

/** The words from which the script's parser gets back exactly `args`. Throws where there are none. */
export function typedArguments({ spelling, levels, extra }: Grammar, args: JsonObject): string[] {
  const extraWords = listOf(extra && givenValue(args, extra)).map(valueText);
  let words: string[] = [];
  for (const level of levels.toReversed()) {
    checkExclusions(level.bindings, args);
    if (spelling.terminator === "everywhere") checkSeparators(level.bindings, args);
    const own = levelWords(level, args, spelling, words, extraWords.length > 0 ? extra : undefined);
    words = [level.name, ...own, ...words];
    checkFilePrefixes(level, words.slice(1));
  }
  // The script's own level has no name.
  return [...words.slice(1), ...extraWords];
}

/** `subcommand` follows, with all its own words. `extra` names the words that end the line, if any do. */
function levelWords(
  level: Level,
  args: JsonObject,
  spelling: Spelling,
  subcommand: readonly string[],
  extra: string | undefined,
): string[] {
  const { bindings } = level;
  const ownFlags = bindings.flatMap(({ flags, negation }) =>
    negation ? [...flags, negation] : flags,
  );
  const spell = (some: readonly Binding[]) =>
    some.flatMap((binding) =>
      binding.flags.length > 0
        ? spellOption(binding, givenValue(args, binding.name), spelling, ownFlags)
        : [],
    );
  const given = withOpenFirst(spell(bindings.filter(({ arity }) => arity !== "rest")));
  const last = spell(bindings.filter(({ arity }) => arity === "rest"));
  const open = given.at(-1)?.isOpen ? given.at(-1) : undefined;

  const isListed = spelling.order === "as-listed";
  const optionAfter = (one: Binding) =>
    (isListed ? spell(bindings.slice(bindings.indexOf(one))) : given)[0]?.name ?? extra;
  const positionals = positionalWords(bindings, args, spelling, { subcommand, optionAfter });
  const wordsOf = (isRest: boolean) =>
    bindings.flatMap(
      ({ name, arity }) => ((arity === "rest") === isRest && positionals.get(name)) || [],
    );
  const [plain, rest] = [wordsOf(false), wordsOf(true)];
  const misread = plain.find((word) => isOptionLike(word, spelling.optionLike, ownFlags));
  checkPositionals(level, spelling, plain, rest, misread);
  const swallower = last[0] ?? (plain.length === 0 ? open : undefined);
  if (swallower && subcommand.length + rest.length > 0) {
    const reason = `the script would read "${subcommand[0] ?? rest[0]}" as one more of its values. Give it a single value.`;
    throw unpassable(swallower.name, reason);
  }

  const flatten = (occurrences: readonly Occurrence[]) => occurrences.flatMap(({ words }) => words);
  if (misread === undefined && isListed)
    return bindings.flatMap((one) => positionals.get(one.name) ?? flatten(spell([one])));
  if (misread === undefined && spelling.order === "positionals-first" && subcommand.length === 0) {
    return [...plain, ...rest, ...flatten(given), ...flatten(last)];
  }
  const needsSeparator = plain.length > 0 && (open !== undefined || misread !== undefined);
  if (needsSeparator && open && spelling.terminator === "none") {
    throw unpassable(open.name, `the script would read "${plain[0]}" as one more of its values.`);
  }
  if (needsSeparator && last[0]) {
    throw unpassable(last[0].name, "it can't follow a value that starts with a dash, or a list.");
  }
  return [
    ...flatten(given),
    ...(needsSeparator ? ["--"] : []),
    ...plain,
    ...rest,
    ...flatten(last),
  ];
}

/** An option that takes any number of values is ended by the next option, so those go first. */
function withOpenFirst(given: readonly Occurrence[]): Occurrence[] {
  const open = new Set(given.filter(({ isOpen }) => isOpen).map(({ name }) => name));
  return given.toSorted((a, b) => Number(open.has(b.name)) - Number(open.has(a.name)));
}

/** `rest` is for a last positional that takes all the remaining words as they are. */
function checkPositionals(
  { subcommands }: Level,
  spelling: Spelling,
  plain: readonly string[],
  rest: readonly string[],
  misread: string | undefined,
): void {
  const [first = ""] = plain;
  if (
    spelling.positionals === "in-order" &&
    subcommands?.concat(spelling.builtInSubcommands ?? []).includes(first)
  ) {
    throw unpassable(first, "the script would read it as the name of a subcommand.");
  }
  if (misread !== undefined && spelling.terminator === "none")
    throw unpassable(misread, "the script would read it as an option.");
  const isRestMisread =
    spelling.positionals === "by-pattern" &&
    plain.length === 0 &&
    isOptionLike(rest[0] ?? "", spelling.optionLike, []);
  if (isRestMisread)
    throw unpassable(rest[0] ?? "", "the script would read it as an option of its own.");
}

function checkSeparators(bindings: readonly Binding[], args: JsonObject): void {
  for (const { name } of bindings) {
    if (listOf(givenValue(args, name)).flat().includes("--")) {
      throw unpassable(name, 'the script would read the value "--" as the end of its options.');
    }
  }
}

/** The script expands such a word wherever it stands, after `--` too. */
function checkFilePrefixes({ filePrefixes = "" }: Level, words: readonly string[]): void {
  const word = words.find(([first]) => first !== undefined && filePrefixes.includes(first));
  if (word) throw unpassable(word, "the script would read it as the name of a file of arguments.");
}

function checkExclusions(bindings: readonly Binding[], args: JsonObject): void {
  const isGiven = ({ name, kind, negation, flags }: Binding) => {
    const value = givenValue(args, name);
    if (kind === "value") return listOf(value).length > 0;
    return value === false ? negation !== undefined : !!value && flags.some((f) => f !== negation);
  };
  const names = (group: Binding[]) => group.map(({ name }) => `"${name}"`).join(", ");
  for (const id of new Set(bindings.flatMap(({ exclusive }) => exclusive?.id ?? []))) {
    const group = bindings.filter(({ exclusive }) => exclusive?.id === id);
    const given = group.filter(isGiven);
    if (given.length > 1) {
      throw new ScError("scripts/exclusive-arguments", `Give only one of ${names(given)}.`);
    }
    if (given.length === 0 && group[0]?.exclusive?.required) {
      throw new ScError("scripts/exclusive-arguments", `Give one of ${names(group)}.`);
    }
  }
}
