import type { Program } from "@sc/core/scripts";
import { findImport } from "../../javascript/find-import.js";
import { executeEntry } from "../../javascript/modules.js";
import { type Library, Run } from "../../javascript/run.js";
import type { Source } from "../../javascript/scope.js";
import { Callable, ObjectValue, Unknown, type Value } from "../../javascript/values.js";
import { Unreadable } from "../../reading/budget.js";
import type { Script } from "../../reading/reader.js";
import { Command, type Session } from "./command.js";
import { withoutHandlers } from "./handlers.js";
import { Parameter } from "./parameter.js";
import { toProgram } from "./to-program.js";

const PACKAGE = /^(?:(?:npm:)?commander(?:[@/].*)?|@commander-js\/extra-typings)$/;
const DECLARING = /^(?:command|option|requiredOption|argument|add(?:Command|Option|Argument))$/;

/** Thrown once the script parses its arguments: nothing that follows can change them. */
const FINISHED = Symbol("finished");

/** Follows a JavaScript or TypeScript file as far as its call of `parse`, and describes that command. */
export function readCommander(script: Script): Program {
  const alone = new Reading(undefined);
  const program = attempt(() => alone.read(script));
  const isWhole = !(program instanceof Unreadable || isPartial(program) || alone.lacksChoices());
  if (!isWhole && alone.hasImports && script.readImport) {
    const fuller = attempt(() => new Reading(script.readImport).read(script));
    if (!(fuller instanceof Unreadable)) return fuller;
  }
  if (program instanceof Unreadable) throw program;
  return program;
}

class Reading implements Library, Session {
  readonly pattern = /\.(?:command|option|add(?:Command|Option)|parseAsync)\(|(?<!JSON)\.parse\(/;
  readonly abridge = withoutHandlers;
  readonly run = new Run(this);
  hasImports = false;
  readonly #readImport: Script["readImport"] | undefined;
  readonly #parameters: Parameter[] = [];
  readonly #shared = new Command(this, undefined);
  readonly #package = this.#makePackage();
  #root: Command | undefined;
  #hasLostDeclarations = false;
  #hasUnreadEffects = false;

  constructor(readImport: Script["readImport"] | undefined) {
    this.#readImport = readImport;
  }

  read(source: Source): Program {
    try {
      executeEntry(source, this.run);
    } catch (signal) {
      if (signal !== FINISHED) throw signal;
    }
    const root = this.#root;
    if (!root) throw new Unreadable("no Commander program in it parses the arguments");
    root.isPartial ||=
      this.#hasLostDeclarations || (root === this.#shared && this.#hasUnreadEffects);
    return toProgram(root, this.run);
  }

  lacksChoices(): boolean {
    return this.#parameters.some(({ choices }) => choices instanceof Unknown);
  }

  onParse(command: Command): void {
    if (this.#root) return;
    this.#root = command;
    throw FINISHED;
  }

  importPackage(specifier: string): ObjectValue | undefined {
    return PACKAGE.test(specifier) ? this.#package : undefined;
  }

  importFile(specifier: string, from: Source, isForEffect: boolean): Source | undefined {
    this.run.budget.spend(20);
    const source = this.#readImport && findImport(specifier, from.path, this.#readImport);
    this.hasImports = true;
    this.#hasUnreadEffects ||= isForEffect && !source;
    return source;
  }

  callOnUnknown(method: string): void {
    this.#hasLostDeclarations ||= DECLARING.test(method);
  }

  /** Until version 12, the CommonJS export was itself the shared command. */
  #makePackage(): ObjectValue {
    const makeCommand = new Callable(([name]) => new ObjectValue([], new Command(this, name)));
    const makeParameter = new Callable((args) => {
      const parameter = new Parameter(args.slice(0, 2));
      this.#parameters.push(parameter);
      return new ObjectValue([], parameter);
    });
    const exports: Record<string, Value> = {
      program: new ObjectValue([], this.#shared),
      Command: makeCommand,
      createCommand: makeCommand,
      Option: makeParameter,
      createOption: makeParameter,
      Argument: makeParameter,
      createArgument: makeParameter,
    };
    return new ObjectValue(Object.entries(exports), this.#shared);
  }
}

function attempt(read: () => Program): Program | Unreadable {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return error;
    throw error;
  }
}

function isPartial(program: Program): boolean {
  return program.partial === true || program.subcommands.some(isPartial);
}
