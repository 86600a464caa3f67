import type { Program } from "@sc/core/scripts";
import { callEntryPoints } from "../../python/entry-points.js";
import { executeBlock } from "../../python/execute.js";
import { statementsAt } from "../../python/outline.js";
import { type Library, Run } from "../../python/run.js";
import { Scope } from "../../python/scope.js";
import { docstringOf } from "../../python/strings.js";
import { type Arguments, LATER_WORDS, type Value } from "../../python/values.js";
import { Unreadable } from "../../reading/budget.js";
import type { Script } from "../../reading/reader.js";
import { Parser, type Session } from "./parser.js";
import { toProgram } from "./to-program.js";

const WORDS = [
  "ArgumentParser",
  "add_argument",
  "add_parser",
  "add_subparsers",
  "parse_args",
  "parse_known_args",
  "parse_intermixed_args",
  "parse_known_intermixed_args",
];
const DISCARDS_UNKNOWN = /parse_known_args\(\)\[0\]|, _ = \w+\.parse_known_args/;

/** Thrown once the script parses its arguments: nothing that follows can change them. */
const FINISHED = Symbol("finished");

/** Follows a Python script as far as its call of `parse_args`, and describes that parser. */
export function readArgparse({ path, text }: Script): Program {
  const reading = new Reading(text);
  const root = reading.findRoot();
  const prog = root.options.get("prog");
  return toProgram(
    root,
    reading.run,
    typeof prog === "string" ? prog : path.replace(/.*[\\/]/s, ""),
  );
}

class Reading implements Library, Session {
  readonly words = WORDS;
  readonly run: Run;
  #lastMade: Parser | undefined;
  #lastLenient: Parser | undefined;
  /** Parsers that may be given the whole command line, the surest last. */
  readonly #strict = new Set<Parser>();
  /** Parsers that the script itself chooses between, by its first word. */
  readonly #byFirstWord = new Map<string, Parser>();
  #isSure = false;
  #hasLostArguments = false;
  #groups = 0;

  constructor(text: string) {
    this.run = new Run(text, this);
  }

  findRoot(): Parser {
    const scope = new Scope(this.run);
    scope.set("__name__", "__main__");
    scope.setLate("__doc__", () => docstringOf(this.run.module, this.run));
    try {
      executeBlock(this.run.module, { scope, returned: [] });
      if (this.#strict.size + this.#byFirstWord.size === 0) callEntryPoints(scope);
    } catch (signal) {
      if (signal !== FINISHED) throw signal;
    }
    const root = this.#chooseRoot(scope);
    root.isPartial ||= this.#hasLostArguments || this.#hasUnreachedDeclaration();
    return root;
  }

  construct(name: string, args: Arguments): Parser | undefined {
    if (!name.endsWith("ArgumentParser")) return undefined;
    const [prog, , description] = args.positional;
    const named = new Map([["prog", prog], ["description", description], ...args.named]);
    this.#lastMade = new Parser(this, { ...args, named, isOpen: false });
    // Another file's subclass may bring arguments of its own.
    this.#lastMade.isPartial ||= name !== "ArgumentParser";
    return this.#lastMade;
  }

  callOnUnknown(method: string, { named }: Arguments): void {
    if (method === "add_parser" || (method === "add_argument" && named.size > 0)) {
      this.#hasLostArguments = true;
    }
  }

  nextGroupId(): number {
    return ++this.#groups;
  }

  onParse(parser: Parser, words: Value, isLenient: boolean): void {
    // Such as `parse_args([])`, to learn the defaults.
    if (Array.isArray(words)) return;
    if (words === LATER_WORDS) {
      const { firstWord } = this.run;
      if (firstWord === undefined) throw new Unreadable("it reads its first argument by hand");
      this.#byFirstWord.set(firstWord, parser);
    } else if (isLenient) this.#lastLenient = parser;
    else {
      this.#strict.delete(parser);
      this.#strict.add(parser);
      this.#isSure = this.run.undecided === 0;
    }
    if (this.#isSure || !this.#hasUnreachedDeclaration()) throw FINISHED;
  }

  #chooseRoot(scope: Scope): Parser {
    if (this.#strict.size > 1 && !this.#isSure) {
      throw new Unreadable("it chooses between several parsers as it runs");
    }
    const strict = [...this.#strict].at(-1);
    if (!strict && this.#byFirstWord.size > 0) {
      const named = new Map([["description", scope.get("__doc__")]]);
      const root = new Parser(this, { positional: [], named });
      root.subparsers = { options: new Map(), position: 0, parsers: this.#byFirstWord };
      return root;
    }
    const root = strict ?? this.#lastLenient ?? this.#lastMade;
    if (!root) throw new Unreadable("no ArgumentParser is made in it");
    const takesMore =
      !strict && root === this.#lastLenient && !DISCARDS_UNKNOWN.test(this.run.text);
    root.isPartial ||= takesMore || this.#strict.size + this.#byFirstWord.size > 1;
    return root;
  }

  #hasUnreachedDeclaration(): boolean {
    const { text, module, settled, budget } = this.run;
    budget.spendOnText(text.length / 64);
    for (const { index } of text.matchAll(/\.add_(?:parser|argument)\(/g)) {
      const around = statementsAt(module, index);
      const statement = around.at(-1);
      budget.spend(around.length);
      if (!statement || around.some((one) => settled.has(one))) continue;
      const source = this.run.sourceOf(statement);
      budget.spendOnText(source.length);
      // Selenium's browser options have an `add_argument` too, which takes one value.
      if (!/^["']/.test(source) && /add_parser|[,*]/.test(source)) return true;
    }
    return false;
  }
}
