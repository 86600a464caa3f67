import {
  type Arguments,
  Callable,
  Instance,
  isNative,
  type Native,
  type Value,
} from "../../python/values.js";

/** One `click.option` or `click.argument`, or a parameter of a Typer function in those terms. */
export interface Declaration {
  readonly isOption: boolean;
  /** Its flags, and perhaps its name. */
  readonly words: readonly Value[];
  readonly settings: ReadonlyMap<string, Value>;
}

/** What the commands of one script share. */
export interface Session {
  /** A decorator that makes a command of a function, and adds it to `parent`. */
  commandDecorator(args: Arguments, kind: Command["kind"], parent?: Command): Value;
  /** The script starts the command. */
  onStart(command: Command): never;
}

/** Stands in for a Click command or group, or for a Typer app, and records what is done to it. */
export class Command implements Native {
  readonly kind: "command" | "group" | "app";
  readonly settings: Map<string, Value>;
  readonly subcommands: Command[] = [];
  /** The function that it runs. */
  handler: Callable | undefined;
  /** Whether its arguments come from the handler's signature, as in Typer. */
  isTyper: boolean;
  isPartial: boolean;
  readonly #session: Session;

  constructor(
    session: Session,
    kind: Command["kind"],
    { positional: [name], named, isOpen = false }: Arguments,
  ) {
    this.#session = session;
    this.kind = kind;
    this.settings = new Map(typeof name === "string" ? [["name", name], ...named] : named);
    this.isTyper = kind === "app";
    this.isPartial = isOpen;
  }

  get(name: string): Value {
    switch (name) {
      case "command":
      case "group":
        return new Callable((args) => this.#session.commandDecorator(args, name, this));
      case "callback":
        return new Callable(
          ({ named }) =>
            new Callable(({ positional: [handler] }) => this.#setCallback(handler, named)),
        );
      case "add_command":
      case "add_typer":
        return new Callable((args) => this.#add(args));
      case "main":
      case "__call__":
        return new Callable(() => this.#session.onStart(this));
      default:
        return undefined;
    }
  }

  escape(): void {
    this.isPartial = true;
  }

  #setCallback(handler: Value, named: Arguments["named"]): Value {
    for (const [key, value] of named) this.settings.set(key, value);
    if (handler instanceof Callable) this.handler = handler;
    return handler;
  }

  #add({ positional: [child, given], named }: Arguments): null {
    const command = commandIn(child);
    const name = given ?? named.get("name");
    if (!command) this.isPartial = true;
    // Typer adds the commands of an app that has no name to its parent.
    else if (command.kind === "app" && !(name ?? command.settings.get("name")))
      this.subcommands.push(...command.subcommands);
    else
      this.subcommands.push(command.#renamed(new Map(name ? [...named, ["name", name]] : named)));
    return null;
  }

  /** The same command under other settings. It shares the subcommands that are added later. */
  #renamed(named: Arguments["named"]): Command {
    if (named.size === 0) return this;
    const copy = new Command(this.#session, this.kind, {
      positional: [],
      named: new Map([...this.settings, ...named]),
    });
    copy.original = this;
    return copy;
  }

  /** The command that this one is another name for. */
  original: Command = this;
}

export function commandIn(value: Value): Command | undefined {
  return isNative(value) && value.native instanceof Command ? value.native : undefined;
}

/** A call of one of the library's classes or functions whose arguments are read later, such as `Choice([…])`. */
export class RecordedCall implements Native {
  readonly name: string;
  readonly args: Arguments;

  constructor(name: string, args: Arguments) {
    this.name = name;
    this.args = args;
  }

  get(): Value {
    return undefined;
  }
}

export function recordIn(value: Value): RecordedCall | undefined {
  return value instanceof Instance && value.native instanceof RecordedCall
    ? value.native
    : undefined;
}
