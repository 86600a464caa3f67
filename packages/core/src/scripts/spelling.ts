/**
 * The words that a parser takes for options: `dash` is any that starts with one, but for a lone
 * `-`. `own-flags` is only the flags that the command has.
 */
export type OptionTest = "dash" | "dash-not-number" | "double-dash" | "own-flags" | "none";

/** How an option is joined to its value: `--kind=green`, `--kind green` or `-kgreen`. */
export type Join = "equals" | "separate" | "glued";

/** How a parser wants its arguments written. Command lines are built from this data alone. */
export interface Spelling {
  /** How a flag with two dashes takes its value. */
  readonly long: Join;
  /** How any other flag takes a value that could be misread. A plain value is a separate word. */
  readonly short: Join;
  /** The positionals that would be taken for options. They follow `--`, or are refused. */
  readonly optionLike: OptionTest;
  /** The values that an option does not take as a separate word. They are joined, or refused. */
  readonly unfitValues: OptionTest;
  /** Whether `--` ends the options. With `everywhere`, a value of `--` is dropped, so is refused. */
  readonly terminator: "none" | "first" | "everywhere";
  /** Where a command's options go. Those of its parents always come before its name. */
  readonly order: "options-first" | "positionals-first" | "as-listed";
  /** Whether an option of many values takes them after one flag only, or after each of several. */
  readonly lists: "once" | "repeated";
  /** `in-order` fills positionals from the left. `by-pattern` leaves words for required ones. */
  readonly positionals: "in-order" | "by-pattern";
  /** Whether a command's positionals come before a subcommand's name, or serve only the command. */
  readonly positionalsBeforeSubcommand: boolean;
  /** Subcommands that the parser adds to a command that has any, such as `help`. */
  readonly builtInSubcommands?: readonly string[];
}
