import type { Program } from "@sc/core/scripts";
import { type ExampleWord, exampleWords } from "../usage/example-words.js";
import type { Example } from "../usage/read-usage.js";

/** How a script's examples compare with the commands that were read from it. */
export interface Matched {
  /** The examples that call each command. */
  readonly examples: ReadonlyMap<Program, readonly Example[]>;
  /** The commands to which some example gives arguments that they were not seen to take. */
  readonly incomplete: ReadonlySet<Program>;
  /** Whether some example calls a subcommand that was not found. */
  readonly hasUnknownCommand: boolean;
}

const HELP = /^(?:help|--help|-h|--version)$/;

export function matchExamples(root: Program, all: readonly Example[]): Matched {
  const examples = new Map<Program, Example[]>();
  const incomplete = new Set<Program>();
  let hasUnknownCommand = false;
  for (const example of all.slice(0, 300)) {
    const words = exampleWords(example);
    if (words.some(({ text }) => HELP.test(text))) continue;
    const { command, isKnown, firstValue } = follow(root, words);
    if (!command.runnable) {
      hasUnknownCommand ||= firstValue?.kind === "bare";
      continue;
    }
    if (!examples.get(command)?.push(example)) examples.set(command, [example]);
    if (!isKnown) incomplete.add(command);
  }
  return { examples, incomplete, hasUnknownCommand };
}

/** The command that the words call, and whether it is known to take all of them. */
function follow(root: Program, words: readonly ExampleWord[]) {
  let command = root;
  let options = root.arguments;
  let values: ExampleWord[] = [];
  let isKnown = true;
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as ExampleWord;
    const child = command.subcommands.find(
      ({ name, aliases }) => name === word.text || aliases?.includes(word.text),
    );
    const option = options.find(
      ({ flags, negation }) => flags.includes(word.text) || negation === word.text,
    );
    if (child) [command, options, values] = [child, [...child.arguments, ...options], []];
    else if (option?.kind === "value") {
      const count =
        typeof option.arity === "number" ? option.arity : option.arity === "?" ? 1 : words.length;
      for (let taken = 0; taken < count && words[at + 1] && words[at + 1]?.kind !== "flag"; taken++)
        at++;
    } else if (word.kind !== "flag") values.push(word);
    else if (!option) isKnown = false;
  }
  const room = command.arguments
    .filter(({ flags }) => flags.length === 0)
    .reduce(
      (sum, { arity }) => sum + (typeof arity === "number" ? arity : arity === "?" ? 1 : Infinity),
      0,
    );
  return {
    command,
    isKnown: isKnown && values.length <= room,
    firstValue: values.at(room) ?? values[0],
  };
}
