import type { Binding, OptionTest, Spelling } from "@sc/core/scripts";
import { unpassable } from "./refusal.js";
import { listOf, valueText } from "./value-text.js";

/** One occurrence of an option. */
export interface Occurrence {
  readonly name: string;
  readonly words: readonly string[];
  /** Whether the option would also take a plain word that followed. */
  readonly isOpen: boolean;
}

/** The occurrences that give an option this value. */
export function spellOption(
  binding: Binding,
  value: unknown,
  spelling: Spelling,
  ownFlags: readonly string[],
): Occurrence[] {
  const { name, kind, arity, repeats, negation } = binding;
  const flags = binding.flags.filter((flag) => flag !== negation);
  const flag = flags.find((word) => word.startsWith("--")) ?? flags[0];
  const closed = (...words: string[]): Occurrence => ({ name, words, isOpen: false });

  if (kind === "switch") {
    const word = value === true ? flag : value === false ? negation : undefined;
    return word === undefined ? [] : [closed(word)];
  }
  if (flag === undefined || value === undefined) return [];
  if (kind === "count")
    return Array.from({ length: Number(value) - Number(binding.initial ?? 0) }, () => closed(flag));
  if (binding.mayBeBare && typeof value === "boolean")
    return value ? [{ name, words: [flag], isOpen: true }] : [];

  const isVariadic = arity === "*" || arity === "+";
  const spellOne = (text: string): Occurrence => {
    const isUnfit = isOptionLike(text, spelling.unfitValues, ownFlags);
    const isPlain = text === "" || (!isVariadic && !text.startsWith("-"));
    const usual = flag.startsWith("--") ? spelling.long : isPlain ? "separate" : spelling.short;
    const join = binding.join ?? usual;
    if (join !== "separate") return closed(`${flag}${join === "equals" ? "=" : ""}${text}`);
    if (isUnfit)
      throw unpassable(name, `the script would read ${JSON.stringify(text)} as an option.`);
    return { name, words: [flag, text], isOpen: isVariadic };
  };
  const endsList =
    isVariadic || spelling.positionals === "by-pattern"
      ? spelling.optionLike
      : spelling.unfitValues;
  const spellMany = (texts: readonly string[]): Occurrence => {
    const flagLike =
      arity === "rest" ? undefined : texts.find((text) => isOptionLike(text, endsList, ownFlags));
    if (flagLike !== undefined) {
      const reason = `the script would read ${JSON.stringify(flagLike)} as an option. In a list of several values, none may start with a dash; write a file as ./-name.`;
      throw unpassable(name, reason);
    }
    return { name, words: [flag, ...texts], isOpen: typeof arity !== "number" };
  };

  const values = withoutInitial(binding, listOf(value));
  if (typeof arity === "number" && arity > 1) {
    return (repeats ? values : [values]).map((group) => spellMany(listOf(group).map(valueText)));
  }
  const texts = values.map((item) => wordOf(binding, item));
  if (arity === "rest") return [spellMany(texts)];
  if (texts.length === 0 && arity === "*" && !binding.initial) return [spellMany(texts)];
  if (isVariadic && spelling.lists === "once" && texts.length > 1) return [spellMany(texts)];
  return texts.map(spellOne);
}

/** One value as the script must get it. */
export function wordOf({ falseWord }: Binding, value: unknown): string {
  return value === false && falseWord !== undefined ? falseWord : valueText(value);
}

/** The values to give a script that adds them to a list of its own. */
function withoutInitial(
  { name, initial }: Binding,
  values: readonly unknown[],
): readonly unknown[] {
  if (!Array.isArray(initial)) return values;
  const added = [...values];
  for (const item of initial) {
    if (!added.includes(item)) {
      throw unpassable(
        name,
        `the script always adds to its default, ${JSON.stringify(initial)}. Start the list with those values.`,
      );
    }
    added.splice(added.indexOf(item), 1);
  }
  return added;
}

/** Whether a parser would take the word for an option. */
export function isOptionLike(word: string, test: OptionTest, ownFlags: readonly string[]): boolean {
  if (test === "none") return false;
  if (ownFlags.includes(word)) return true;
  if (test === "own-flags") return false;
  if (test === "double-dash") return word.startsWith("--");
  return /^-./s.test(word) && (test === "dash" || !/^-(\d+|\d*\.\d+)$/.test(word));
}
