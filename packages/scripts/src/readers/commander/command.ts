import { isExact, toText } from "../../javascript/operators.js";
import type { Run } from "../../javascript/run.js";
import {
  isNative,
  type Native,
  ObjectValue,
  propertyOf,
  UNKNOWN,
  type Value,
} from "../../javascript/values.js";
import { Parameter } from "./parameter.js";

/** What the commands of one program share. */
export interface Session {
  readonly run: Run;
  onParse(command: Command): void;
}

/** Methods that return something other than the command. Any other is taken to chain. */
const GETTERS = /^(?:opts|getOption|helpInformation|outputHelp|createHelp)/;

/** Stands in for Commander's `Command`, and records what is done to it. */
export class Command implements Native {
  name: Value;
  description: Value;
  summary: Value;
  readonly options: Parameter[] = [];
  readonly positionals: Parameter[] = [];
  readonly subcommands: Command[] = [];
  hasAction = false;
  hasDefaultCommand = false;
  /** Whether it takes, unchecked, more than it declares. */
  isLenient = false;
  /** Whether some of its declarations were out of sight. */
  isPartial = false;
  readonly #session: Session;
  readonly #undecided: number;

  constructor(session: Session, name: Value) {
    this.#session = session;
    this.#undecided = session.run.undecided;
    this.name = name;
  }

  escape(): void {
    this.isPartial = true;
  }

  invoke(method: string, args: readonly Value[], self: ObjectValue): Value {
    const [first, second] = args;
    switch (method) {
      case "command":
        return this.#addCommand(args) ?? self;
      case "addCommand":
        if (isNative(first) && first.native instanceof Command) this.#adopt(first.native, second);
        else this.isPartial = true;
        break;
      case "createCommand":
        return new ObjectValue([], new Command(this.#session, first));
      case "createOption":
      case "createArgument":
        return new ObjectValue([], new Parameter([first, second]));
      case "option":
      case "requiredOption":
        this.#addOption(new Parameter(args), method === "requiredOption");
        break;
      case "argument":
        this.positionals.push(new Parameter(args));
        break;
      case "arguments":
        this.#addPositionals(first);
        break;
      case "addOption":
      case "addArgument":
        if (!(isNative(first) && first.native instanceof Parameter)) this.isPartial = true;
        else if (method === "addArgument") this.positionals.push(first.native);
        else this.#addOption(first.native, first.native.isRequired === true);
        break;
      case "name":
      case "description":
      case "summary":
        if (args.length === 0) return this[method];
        this[method] = first;
        if (second instanceof ObjectValue) this.#describePositionals(second);
        break;
      case "action":
        this.hasAction = true;
        break;
      case "allowUnknownOption":
      case "allowExcessArguments":
        this.isLenient ||= first !== false;
        break;
      case "parse":
      case "parseAsync":
        this.#session.onParse(this);
        break;
    }
    return GETTERS.test(method) ? UNKNOWN : self;
  }

  /** Given a description, the subcommand is a separate program, and the parent is returned. */
  #addCommand([syntax, second, third]: readonly Value[]): ObjectValue | undefined {
    const [name, ...rest] = typeof syntax === "string" ? syntax.trim().split(" ") : [UNKNOWN];
    const command = new Command(this.#session, name);
    command.#addPositionals(rest.join(" "));
    const isSeparate = typeof second === "string" && second !== "";
    this.#adopt(command, isSeparate ? third : second);
    if (!isSeparate) return new ObjectValue([], command);
    command.description = second;
    command.isLenient = true;
    return undefined;
  }

  /** One that is added only under some condition can't be demanded. */
  #addOption(option: Parameter, isRequired: boolean): void {
    option.isRequired = isRequired && this.#session.run.undecided <= this.#undecided;
    this.options.push(option);
  }

  #adopt(command: Command, settings: Value): void {
    this.subcommands.push(command);
    if (propertyOf(settings, "isDefault") === true) this.hasDefaultCommand = true;
  }

  #addPositionals(syntax: Value): void {
    if (typeof syntax !== "string" || !isExact(syntax)) this.isPartial = true;
    else
      for (const word of syntax.match(/\S+/g) ?? []) this.positionals.push(new Parameter([word]));
  }

  /** Before `.argument` existed, `.description` took a second argument to describe them. */
  #describePositionals(descriptions: ObjectValue): void {
    this.#session.run.budget.spend(this.positionals.length);
    for (const positional of this.positionals) {
      const name = toText(positional.syntax).replace(/[<>[\].]/g, "");
      positional.description ??= descriptions.properties.get(name);
    }
  }
}
