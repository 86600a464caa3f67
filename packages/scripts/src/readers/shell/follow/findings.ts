import type { SyntaxNode } from "unbash";
import type { Input } from "./values.js";

/** One of the things that a script does, by the value at one position. */
export interface Branch {
  /** The words that choose it. Where flags are probed, these may be patterns. */
  readonly words: readonly string[];
  /** The arm or the body, whose comments may describe it. */
  readonly node: SyntaxNode;
}

/** A flag with its other spellings, and the input that stands for its value. */
export interface Option {
  readonly flags: readonly string[];
  readonly arity: number;
  readonly input: Input;
  readonly isJoined?: boolean;
  readonly repeats?: boolean;
  /** More values may follow those that it needs. */
  readonly mayTakeMore?: boolean;
  /** It is read in a `for` loop, where a switch may be a note that the next word is its value. */
  readonly mayAwaitValue?: boolean;
  readonly node?: SyntaxNode;
}

/** The options that one loop reads. */
export interface OptionGroup {
  readonly options: readonly Option[];
  /** The position before which they must come. Absent where they may follow all the positionals. */
  readonly before?: number;
  /** The loop takes any word that starts with a dash for an option. */
  readonly refusesDashes?: boolean;
  /** `--` ends them. */
  readonly hasTerminator?: boolean;
}
