import type { Binding, ParserKind } from "@sc/core/scripts";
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
export function spellOption(binding: Binding, value: unknown, parser: ParserKind): Occurrence[] {
  const { name, kind, arity, repeats, negation } = binding;
  const flags = binding.flags.filter((flag) => flag !== negation);
  const flag = flags.find((spelling) => spelling.startsWith("--")) ?? flags[0];
  const closed = (...words: string[]): Occurrence => ({ name, words, isOpen: false });

  if (kind === "switch") {
    const word = value === true ? flag : value === false ? negation : undefined;
    return word === undefined ? [] : [closed(word)];
  }
  if (flag === undefined || value === undefined) return [];
  if (kind === "count") return Array.from({ length: Number(value) }, () => closed(flag));

  const isVariadic = arity === "*" || arity === "+";
  const spellOne = (text: string): Occurrence => {
    if (flag.startsWith("--")) return closed(`${flag}=${text}`);
    if (text === "" || (!isVariadic && !text.startsWith("-"))) {
      return { name, words: [flag, text], isOpen: isVariadic };
    }
    // Commander would keep the `=` of `-n=x` as part of the value.
    return closed(parser === "argparse" ? `${flag}=${text}` : `${flag}${text}`);
  };
  const spellMany = (texts: readonly string[]): Occurrence => {
    const flagLike = arity === "rest" ? undefined : texts.find(looksLikeFlag);
    if (flagLike !== undefined) {
      const reason = `the script would read ${JSON.stringify(flagLike)} as an option. In a list of several values, none may start with a dash; write a file as ./-name.`;
      throw unpassable(name, reason);
    }
    return { name, words: [flag, ...texts], isOpen: typeof arity !== "number" };
  };

  const values = listOf(value);
  if (typeof arity === "number" && arity > 1) {
    return (repeats ? values : [values]).map((group) => spellMany(listOf(group).map(valueText)));
  }
  const texts = values.map(valueText);
  if (arity === "rest") return [spellMany(texts)];
  if (texts.length === 0 && arity === "*") return [spellMany(texts)];
  // argparse keeps only the last occurrence of such an option, where Commander adds them up.
  if (isVariadic && parser === "argparse" && texts.length > 1) return [spellMany(texts)];
  return texts.map(spellOne);
}

/** Whether argparse would take the word for an option. It knows a negative number from one. */
export function looksLikeFlag(word: string): boolean {
  return word.startsWith("-") && !/^-(\d+|\d*\.\d+|)$/.test(word);
}
