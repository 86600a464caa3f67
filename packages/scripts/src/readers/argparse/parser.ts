import type { Argument } from "@sc/core/scripts";
import type { Run } from "../../python/run.js";
import {
  type Arguments,
  Callable,
  Instance,
  isNative,
  type Native,
  truthOf,
  type Value,
} from "../../python/values.js";

/** One call of `add_argument`. */
export interface Declaration {
  readonly args: Arguments;
  readonly exclusive: Argument["exclusive"];
  /** Whether it lies under a condition that could not be decided. */
  readonly isConditional: boolean;
  readonly time: number;
}

/** What the parsers of one script share. */
export interface Session {
  readonly run: Run;
  nextGroupId(): number;
  /** `words` is what it was given to parse, in place of the command line. */
  onParse(parser: Parser, words: Value, isLenient: boolean): void;
}

/** What `add_subparsers` was given, and the parsers added to it. */
export interface Subparsers {
  readonly options: Arguments["named"];
  /** How many arguments were declared before it. */
  readonly position: number;
  readonly parsers: Map<string, Parser>;
}

/** Stands in for an `ArgumentParser`, and records what is done to it. */
export class Parser implements Native {
  readonly options: Map<string, Value>;
  readonly declarations: Declaration[] = [];
  readonly defaults = new Map<string, Value>();
  subparsers: Subparsers | undefined;
  isPartial: boolean;
  readonly #defaultTimes = new Map<string, number>();
  readonly #session: Session;
  readonly #undecided: number;

  constructor(session: Session, { named, isOpen = false }: Arguments) {
    this.#session = session;
    this.#undecided = session.run.undecided;
    this.options = new Map(named);
    this.isPartial = isOpen;
    const parents = named.has("parents") ? named.get("parents") : [];
    for (const parent of Array.isArray(parents) ? parents : [undefined]) {
      if (isNative(parent) && parent.native instanceof Parser) this.#inherit(parent.native);
      else this.isPartial = true;
    }
  }

  get(name: string): Value {
    if (name === "add_subparsers") return new Callable((args) => this.#addSubparsers(args));
    if (!/^parse_(?:known_)?(?:intermixed_)?args$/.test(name)) return this.#member(name, undefined);
    return new Callable(({ positional, named }) => {
      this.#session.onParse(this, positional[0] ?? named.get("args"), name.includes("known"));
      return undefined;
    });
  }

  /** `set_defaults` wins over an argument's own default only if it comes later. */
  defaultOf(dest: string, declaration: Declaration): Value {
    const { named } = declaration.args;
    const isOverridden = (this.#defaultTimes.get(dest) ?? -1) >= declaration.time;
    if (named.has("default") && !isOverridden) return named.get("default");
    if (this.defaults.has(dest)) return this.defaults.get(dest);
    return this.options.get("argument_default") ?? null;
  }

  set(name: string, value: Value): void {
    this.options.set(name, value);
  }

  escape(): void {
    this.isPartial = true;
  }

  #inherit(parent: Parser): void {
    this.#session.run.budget.spend(parent.declarations.length + parent.defaults.size);
    for (const declaration of parent.declarations) this.declarations.push(declaration);
    for (const [name, value] of parent.defaults) this.defaults.set(name, value);
    for (const [name, time] of parent.#defaultTimes) this.#defaultTimes.set(name, time);
    this.isPartial ||= parent.isPartial;
    this.subparsers ??= parent.subparsers;
  }

  /** The methods that a parser shares with its groups. */
  #member(name: string, exclusive: Argument["exclusive"]): Value {
    switch (name) {
      case "add_argument":
        return new Callable((args) => this.#addArgument(args, exclusive));
      case "add_argument_group":
        return new Callable(() => this.#group(undefined));
      case "add_mutually_exclusive_group":
        return new Callable(({ named, positional }) => {
          const required = truthOf(named.get("required") ?? positional[0]) === true;
          return this.#group(exclusive ?? { id: this.#session.nextGroupId(), required });
        });
      case "set_defaults":
        return new Callable(({ named }) => {
          for (const [key, value] of named) {
            this.defaults.set(key, value);
            this.#defaultTimes.set(key, this.#session.run.clock);
          }
          return null;
        });
      default:
        return this.options.get(name);
    }
  }

  #group(exclusive: Argument["exclusive"]): Instance {
    const get = (name: string) => this.#member(name, exclusive);
    return new Instance(undefined, { get, escape: () => this.escape() });
  }

  #addArgument(given: Arguments, exclusive: Argument["exclusive"]): Instance {
    const named = new Map(given.named);
    const { run } = this.#session;
    const isConditional = run.undecided > this.#undecided;
    this.declarations.push({
      args: { ...given, named },
      exclusive,
      isConditional,
      time: ++run.clock,
    });
    return new Instance(undefined, {
      get: (name) => named.get(name),
      set: (name, value) => named.set(name, value),
    });
  }

  #addSubparsers({ named }: Arguments): Instance {
    const options = new Map(named);
    const parsers = this.subparsers?.parsers ?? new Map<string, Parser>();
    this.subparsers = { options, position: this.declarations.length, parsers };
    const addParser = new Callable((args) => {
      const name = args.positional[0] ?? args.named.get("name");
      const parser = new Parser(this.#session, args);
      if (typeof name === "string") parsers.set(name, parser);
      else this.isPartial = true;
      return new Instance(undefined, parser);
    });
    const choices = () => new Map([...parsers].map(([k, v]) => [k, new Instance(undefined, v)]));
    return new Instance(undefined, {
      get: (name) =>
        name === "add_parser" ? addParser : name === "choices" ? choices() : undefined,
      set: (name, value) => options.set(name, value),
      escape: () => this.escape(),
    });
  }
}
