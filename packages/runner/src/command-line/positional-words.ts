import { type JsonObject, ScError } from "@sc/core/lite";
import type { Binding, Spelling } from "@sc/core/scripts";
import { unpassable } from "./refusal.js";
import { isOptionLike, wordOf } from "./spell-option.js";
import { givenValue, listOf, valueText } from "./value-text.js";

/** What comes after a command's positionals. */
export interface Following {
  /** Its subcommand, with all the words of that. */
  readonly subcommand: readonly string[];
  /** The name of a given option or extra word that will follow this positional, if there is one. */
  optionAfter(positional: Binding): string | undefined;
}

/** The words of each positional, by its name, with any gaps between them filled. */
export function positionalWords(
  bindings: readonly Binding[],
  args: JsonObject,
  spelling: Spelling,
  following: Following,
): Map<string, string[]> {
  const isInOrder = spelling.positionals === "in-order";
  const [subcommand, next] = following.subcommand;
  // A parent knows none of its subcommand's options, and takes one with a space for a value.
  const isNextPlain =
    next !== undefined &&
    (!isOptionLike(next, spelling.optionLike, []) || next === "--" || next.includes(" "));
  // Positionals are filled from the left, so one that has room takes what a later one can spare.
  let spare = isInOrder || isNextPlain ? subcommand : undefined;
  const words: [string, string[]][] = [];
  for (const binding of bindings.filter(({ flags }) => flags.length === 0).reverse()) {
    const { name, arity, required, holdsPlace, filler } = binding;
    let texts = listOf(givenValue(args, name)).map((item) => wordOf(binding, item));
    const isList = arity === "*" || arity === "+";
    const isSkipped = texts.length === 0 && (arity === "?" || (isInOrder && !required && !isList));
    const isFilled = holdsPlace || (filler !== undefined && spelling.order === "as-listed");
    const later = spare ?? (isFilled ? following.optionAfter(binding) : undefined);
    if (isSkipped && later !== undefined) texts = fillGap(binding, later);
    else if (isList && spare !== undefined)
      throw unpassable(spare, `the script would read it as part of "${name}".`);
    words.unshift([name, texts]);
    const least = isInOrder ? 0 : typeof arity === "number" ? arity : Number(arity === "+");
    if (texts.length > least) spare = name;
  }
  return new Map(words);
}

function fillGap({ name, filler, default: fallback }: Binding, later: string): string[] {
  const texts = listOf(filler ?? fallback ?? undefined).map(valueText);
  if (texts.length > 0) return texts;
  const message = `Give "${name}" too: it comes before "${later}" on the script's command line, and can't be skipped.`;
  throw new ScError("scripts/skipped-positional", message);
}
