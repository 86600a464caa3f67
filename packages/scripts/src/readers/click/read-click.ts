import type { Program } from "@sc/core/scripts";
import { executeBlock } from "../../python/execute.js";
import { type Library, Run } from "../../python/run.js";
import { Scope } from "../../python/scope.js";
import {
  type Arguments,
  argumentsOf,
  Callable,
  Instance,
  type Native,
  type Value,
} from "../../python/values.js";
import { Unreadable } from "../../reading/budget.js";
import { scriptSummary } from "../../reading/own-summary.js";
import type { Script } from "../../reading/reader.js";
import { Command, commandIn, type Declaration, RecordedCall, type Session } from "./command.js";
import { toProgram } from "./to-program.js";

const WORDS = [
  "click",
  "typer",
  "Typer",
  "command",
  "group",
  "option",
  "argument",
  "confirmation_option",
];
const RECORDED = /^(?:Option|Argument|Choice|IntRange|FloatRange|Tuple)$/;

/** Thrown once the script starts a command: nothing that follows can change it. */
const FINISHED = Symbol("finished");

/** Follows a Python script as far as the call of its Click or Typer command, and describes that. */
export function readClick(script: Script): Program {
  const reading = new Reading(script.text);
  const program = toProgram(reading.findRoot(), reading.declarations, reading.run);
  return { ...program, description: program.description ?? scriptSummary(script) };
}

class Reading implements Library, Session {
  readonly words = WORDS;
  readonly run: Run;
  /** The options and arguments that decorate each function, in the order written. */
  readonly declarations = new Map<Callable, Declaration[]>();
  #root: Command | undefined;

  constructor(text: string) {
    this.run = new Run(text, this);
  }

  findRoot(): Command {
    const scope = new Scope(this.run);
    scope.set("__name__", "__main__");
    try {
      executeBlock(this.run.module, { scope, returned: [] });
    } catch (signal) {
      if (signal !== FINISHED) throw signal;
    }
    if (!this.#root) throw new Unreadable("it does not start any of its commands");
    return this.#root;
  }

  construct(name: string, args: Arguments): Native | undefined {
    if (name === "Typer" || name === "Group")
      return new Command(this, name === "Typer" ? "app" : "group", args);
    return RECORDED.test(name) ? new RecordedCall(name, args) : undefined;
  }

  callFunction(path: string, args: Arguments): Value {
    const name = path.replace(/^(?:\w*click|typer)\./, "");
    if (name === "command" || name === "group") return this.commandDecorator(args, name);
    if (name === "option" || name === "argument") return this.#declare(name === "option", args);
    if (name === "confirmation_option") {
      const words = args.positional.length > 0 ? args.positional : ["--yes"];
      return this.#declare(true, {
        positional: words,
        named: new Map<string, Value>([
          ["is_flag", true],
          ["help", "Confirms the action."],
        ]),
      });
    }
    const [handler] = args.positional;
    if (path !== "typer.run" || !(handler instanceof Callable)) return undefined;
    return this.onStart(
      Object.assign(new Command(this, "command", argumentsOf()), { handler, isTyper: true }),
    );
  }

  callOnUnknown(): void {}

  commandDecorator(args: Arguments, kind: Command["kind"], parent?: Command): Value {
    const decorate = (handler: Value, settings: Arguments): Value => {
      const command = new Command(this, kind, settings);
      if (!(handler instanceof Callable)) return parent?.escape() ?? undefined;
      Object.assign(command, { handler, isTyper: parent?.isTyper ?? false });
      parent?.subcommands.push(command);
      // Typer's decorator gives the function back, and Click's gives the command.
      return command.isTyper ? handler : new Instance(undefined, command);
    };
    const [first] = args.positional;
    if (first instanceof Callable) return decorate(first, argumentsOf());
    return new Callable(({ positional: [handler] }) => decorate(handler, args));
  }

  onStart(command: Command): never {
    this.#root = command;
    throw FINISHED;
  }

  #declare(isOption: boolean, { positional, named, isOpen }: Arguments): Callable {
    const declaration: Declaration = {
      isOption,
      words: isOpen ? [undefined] : positional,
      settings: named,
    };
    return new Callable(({ positional: [target] }) => {
      const handler = commandIn(target)?.handler ?? target;
      // Decorators apply from the bottom up.
      if (handler instanceof Callable)
        this.declarations.set(handler, [declaration, ...(this.declarations.get(handler) ?? [])]);
      return target;
    });
  }
}
