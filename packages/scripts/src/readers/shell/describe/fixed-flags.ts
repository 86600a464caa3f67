import type { Argument } from "@sc/core/scripts";
import type { Input } from "../follow/values.js";
import { isRead } from "./positions.js";
import { optionArgument, type Wording } from "./to-arguments.js";

const FLAG = /^--?[a-z][\w-]*$/i;

/**
 * Reads the last positionals as options, where the script looks for a flag at a fixed position:
 * `[ "$2" = --force ]`, or `[ "$1" = --tail ] && lines=$2`. Gives nothing if they are not that.
 */
export function fixedFlags(inputs: readonly Input[], wording: Wording): Argument[] | undefined {
  const [first, second] = inputs;
  if (!first || first.isUsed) return undefined;
  const value = second && !isFlagsOnly(second) && isRead(second) ? second : undefined;
  // The script may skip the flag unread, and take the word after it.
  const documented =
    value && !isRead(first) ? new Set(wording.help.flagsOf(wording.path)) : undefined;
  const all = documented?.size === 1 ? documented : isFlagsOnly(first) ? first.compared : undefined;
  if (!all) return undefined;

  const later = inputs.filter((_, at) => at > 0 && at % (value ? 2 : 1) === 0);
  const isRepeat = (input: Input) =>
    isFlagsOnly(input) && [...input.compared].every((flag) => all.has(flag));
  if (!later.every(isRepeat)) return undefined;
  const long = [...all].filter((flag) => flag.startsWith("--"));
  const flags = long.length > 0 ? long : [...all];
  const areExclusive =
    flags.length > 1 && !later.some(({ compared }) => compared.size === all.size);
  const input = value?.copy() ?? first;
  if (value && flags.length === 1)
    Object.assign(input, { default: value.default, isRequired: first.isRequired });
  return flags.map((flag) => ({
    ...optionArgument({ flags: [flag], arity: value ? 1 : 0, input }, wording),
    ...(areExclusive && { exclusive: { id: first.position ?? 0, required: false } }),
  }));
}

function isFlagsOnly({ isUsed, compared }: Input): boolean {
  return !isUsed && compared.size > 0 && [...compared].every((word) => FLAG.test(word));
}
