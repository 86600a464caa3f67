import {
  Callable,
  type Native,
  type ObjectValue,
  truthOf,
  Unknown,
  type Value,
} from "../../javascript/values.js";

const MAX_CONFLICTS = 16;

/** Stands in for one of Commander's `Option` or `Argument` objects. */
export class Parameter implements Native {
  /** Such as `-c, --cups <count>` or `[kind...]`. */
  readonly syntax: Value;
  description: Value;
  default: Value;
  parser: Value;
  choices: Value;
  /** An option's `makeOptionMandatory`, or an argument's `argRequired`. */
  isRequired: boolean | undefined;
  /** Whether an environment variable can stand in for it. */
  hasVariable = false;
  conflicts: Value[] = [];

  constructor([syntax, description, third, fourth]: readonly Value[]) {
    this.syntax = syntax;
    this.description = description;
    const isParser =
      third instanceof Callable ||
      (third instanceof Unknown && (fourth !== undefined || /^\w+$/.test(third.name)));
    this.parser = isParser ? third : undefined;
    this.default = isParser ? fourth : third;
  }

  invoke(method: string, args: readonly Value[], self: ObjectValue): Value {
    const [first] = args;
    if (method === "default") this.default = first;
    else if (method === "argParser") this.parser = first;
    else if (method === "choices") [this.choices, this.parser] = [first, undefined];
    else if (method === "env") this.hasVariable = true;
    else if (method === "conflicts")
      this.conflicts = [this.conflicts, first].flat().slice(0, MAX_CONFLICTS);
    else if (method === "argRequired") this.isRequired = true;
    else if (method === "argOptional") this.isRequired = false;
    else if (method === "makeOptionMandatory") {
      this.isRequired = first === undefined || truthOf(first) === true;
    }
    return self;
  }
}
