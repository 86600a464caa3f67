import { Budget } from "../reading/budget.js";
import type { Source } from "./scope.js";
import { type ObjectValue, UNKNOWN, type Value } from "./values.js";

/** The library whose use is being read. */
export interface Library {
  /** Matches code that may declare or parse a command line. */
  readonly pattern: RegExp;
  /** A shorter source that declares the same. It is used only if it parses. */
  abridge(text: string): string;
  /** What importing a package gives, if it is the library. */
  importPackage(specifier: string): ObjectValue | undefined;
  /** A method was called on an object that could not be worked out. */
  callOnUnknown(method: string, args: readonly Value[]): void;
  /** The file that a relative import names, if it is to be followed. */
  importFile(specifier: string, from: Source, isForEffect: boolean): Source | undefined;
}

/** The state of following one program. Nothing is run: values are worked out from the source. */
export class Run {
  readonly library: Library;
  readonly budget = new Budget();
  /** What each file that was read exports, by path. */
  readonly modules = new Map<string, Value>();
  /** Lists and objects that were changed in ways that could not be followed. */
  readonly invalidated = new WeakSet<object>();
  /** The functions being called, outermost first. */
  readonly calls: object[] = [];
  /** How many undecided conditions lie around the current statement. */
  undecided = 0;

  constructor(library: Library) {
    this.library = library;
  }

  /** Follows code that may not really run. */
  conditionally<T>(action: () => T): T {
    this.undecided++;
    const result = action();
    this.undecided--;
    return result;
  }

  /** The value, unless it is a list or an object that is no longer known. */
  known(value: Value): Value {
    return typeof value === "object" && value && this.invalidated.has(value) ? UNKNOWN : value;
  }
}
