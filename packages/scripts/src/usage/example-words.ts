import { shellTokens } from "@sc/core/scripts";
import { withPlaceholders } from "./with-placeholders.js";

/** One word of an example. */
export interface ExampleWord {
  readonly text: string;
  readonly kind: "flag" | "bare" | "value";
  /** Whether it stands in square brackets, as in a manual. */
  readonly isOptional: boolean;
  /** Set for the value of `--name=value`. */
  readonly isJoined?: boolean;
}

/** Stands for any further arguments. */
const ETCETERA = /^(?:\.{3}|…|[<[](?:options?|flags?|args?|arguments|\.{3})(?:\.{3})?[>\]])$/i;

/** The words of an example's arguments. A `bare` one is lower-case and unquoted, as a subcommand is. */
export function exampleWords(command: string, isOptional = false): ExampleWord[] {
  const source = withPlaceholders(command);
  return shellTokens(source, true).flatMap(({ text, start, end }): ExampleWord[] => {
    const written = source.slice(start, end);
    if (ETCETERA.test(written)) return [];
    if (/^\[-.*\]$/.test(written)) return exampleWords(written.slice(1, -1), true);
    if (/^\[[^"{]*\]$/.test(written))
      return [
        { text: `<${text.slice(1, -1).replace(/^<|>$/g, "")}>`, kind: "value", isOptional: true },
      ];
    const [, flag, value] = (/^--?[a-z]/i.test(written) && /^([^=]+)(?:=(.*))?$/s.exec(text)) || [];
    if (flag === undefined)
      return [
        {
          text,
          kind: /^[a-z][a-z\d]*(?:[-_:][a-z\d]+)*$/.test(written) ? "bare" : "value",
          isOptional,
        },
      ];
    const word: ExampleWord = { text: flag, kind: "flag", isOptional };
    return value === undefined
      ? [word]
      : [word, { text: value, kind: "value", isOptional, isJoined: true }];
  });
}
