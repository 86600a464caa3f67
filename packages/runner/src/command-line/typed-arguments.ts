import { type JsonObject, ScError } from "@sc/core/lite";
import type { Binding, Grammar, Level, Spelling } from "@sc/core/scripts";
import { unpassable } from "./refusal.js";
import { isOptionLike, spellOption } from "./spell-option.js";
import { givenValue, listOf, valueText } from "./value-text.js";

/** The words from which the script's parser gets back exactly `args`. Throws where there are none. */
export function typedArguments({ spelling, levels, extra }: Grammar, args: JsonObject): string[] {
  let words: string[] = [];
  for (const level of levels.toReversed()) {
    checkExclusions(level.bindings, args);
    if (spelling.terminator === "everywhere") checkSeparators(level.bindings, args);
    words = [level.name, ...levelWords(level, args, spelling, words), ...words];
    checkFilePrefixes(level, words.slice(1));
  }
  // The script's own level has no name.
  return [...words.slice(1), ...listOf(extra && givenValue(args, extra)).map(valueText)];
}

/** `tail` is the subcommand that follows, with all its own words. */
function levelWords(level: Level, args: JsonObject, spelling: Spelling, tail: string[]): string[] {
  const ownFlags = level.bindings.flatMap(({ flags, negation }) => [
    ...flags,
    ...(negation ? [negation] : []),
  ]);
  const spell = (bindings: Binding[]) =>
    bindings.flatMap((binding) =>
      spellOption(binding, givenValue(args, binding.name), spelling, ownFlags),
    );
  const flagged = level.bindings.filter(({ flags }) => flags.length > 0);
  const given = spell(flagged.filter(({ arity }) => arity !== "rest"));
  const last = spell(flagged.filter(({ arity }) => arity === "rest"));
  // An option that takes any number of values is ended by the next option, so those go first.
  const unended = new Set(given.filter(({ isOpen }) => isOpen).map(({ name }) => name));
  given.sort((a, b) => Number(unended.has(b.name)) - Number(unended.has(a.name)));
  const open = given.at(-1)?.isOpen ? given.at(-1) : undefined;

  const { plain, rest, byName } = positionalWords(level.bindings, args, spelling, tail);
  const swallower = last[0] ?? (plain.length === 0 ? open : undefined);
  if (swallower && tail.length + rest.length > 0) {
    const reason = `the script would read "${tail[0] ?? rest[0]}" as one more of its values. Give it a single value.`;
    throw unpassable(swallower.name, reason);
  }
  if (
    spelling.positionals === "in-order" &&
    level.subcommands?.concat(spelling.builtInSubcommands ?? []).includes(plain[0] ?? "")
  ) {
    throw unpassable(plain[0] ?? "", "the script would read it as the name of a subcommand.");
  }
  const misread = plain.find((word) => isOptionLike(word, spelling.optionLike, ownFlags));
  const options = given.flatMap(({ words }) => words);
  const closing = last.flatMap(({ words }) => words);
  if (misread !== undefined && spelling.terminator === "none") {
    throw unpassable(misread, "the script would read it as an option.");
  }
  if (spelling.order === "as-listed" && misread === undefined) {
    return level.bindings.flatMap(
      (binding) => byName.get(binding.name) ?? spell([binding]).flatMap(({ words }) => words),
    );
  }
  if (spelling.order === "positionals-first" && misread === undefined && tail.length === 0) {
    return [...plain, ...rest, ...options, ...closing];
  }
  const needsSeparator = plain.length > 0 && (open !== undefined || misread !== undefined);
  if (needsSeparator && open && spelling.terminator === "none") {
    throw unpassable(open.name, `the script would read "${plain[0]}" as one more of its values.`);
  }
  if (needsSeparator && last[0]) {
    throw unpassable(last[0].name, "it can't follow a value that starts with a dash, or a list.");
  }
  return [...options, ...(needsSeparator ? ["--"] : []), ...plain, ...rest, ...closing];
}

/** `rest` is for a last positional that takes all the remaining words as they are. */
function positionalWords(
  bindings: readonly Binding[],
  args: JsonObject,
  spelling: Spelling,
  tail: readonly string[],
) {
  const isInOrder = spelling.positionals === "in-order";
  const looksLikeFlag = (word: string) => isOptionLike(word, spelling.optionLike, []);
  // A parent knows none of its subcommand's options, and takes one with a space for a value.
  const isPlainToParent = (word: string) =>
    !looksLikeFlag(word) || word === "--" || word.includes(" ");
  let plain: string[] = [];
  let rest: string[] = [];
  const byName = new Map<string, string[]>();
  // Positionals are filled from the left, so one that has room takes what a later one can spare.
  let spare = isInOrder ? tail[0] : tail.slice(1, 2).some(isPlainToParent) ? tail[0] : undefined;
  for (const binding of bindings.filter(({ flags }) => flags.length === 0).reverse()) {
    const { name, arity } = binding;
    let texts = listOf(givenValue(args, name)).map(valueText);
    if (arity === "rest" && !isInOrder) {
      rest = texts;
    } else {
      const isOptional = arity === "?" || (isInOrder && !binding.required);
      if (spare !== undefined && isOptional && texts.length === 0) {
        texts = listOf(binding.filler ?? binding.default ?? undefined).map(valueText);
        if (texts.length === 0) {
          const message = `Give "${name}" too: it comes before "${spare}" on the script's command line, and can't be skipped.`;
          throw new ScError("scripts/skipped-positional", message);
        }
      } else if (spare !== undefined && (arity === "*" || arity === "+")) {
        throw unpassable(spare, `the script would read it as part of "${name}".`);
      }
      plain = [...texts, ...plain];
      byName.set(name, texts);
    }
    const least = isInOrder ? 0 : typeof arity === "number" ? arity : +(arity === "+");
    if (texts.length > least) spare = name;
  }
  if (plain.length === 0 && looksLikeFlag(rest[0] ?? "")) {
    throw unpassable(rest[0] ?? "", "the script would read it as an option of its own.");
  }
  return { plain, rest, byName };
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
