import type { Run } from "./run.js";
import { isNative, UNKNOWN, Unknown, type Value } from "./values.js";

interface Variable {
  value: Value;
  /** Gives the value when it is first needed, as for an import. */
  compute?: (() => Value) | undefined;
  /** How many undecided conditions lay around its declaration. Under more, an assignment may not happen. */
  readonly undecided: number;
}

/** The file that code belongs to. */
export interface Source {
  readonly path: string;
  readonly text: string;
}

export class Scope {
  readonly run: Run;
  readonly source: Source;
  readonly #parent: Scope | undefined;
  readonly #variables = new Map<string, Variable>();

  constructor(run: Run, source: Source, parent?: Scope) {
    this.run = run;
    this.source = source;
    this.#parent = parent;
  }

  child(): Scope {
    return new Scope(this.run, this.source, this);
  }

  get(name: string): Value {
    const variable = this.#find(name);
    if (!variable) return name === "undefined" ? undefined : new Unknown(name);
    const { compute } = variable;
    if (compute) {
      variable.compute = undefined;
      variable.value = compute();
    }
    return variable.value;
  }

  values(): Value[] {
    return [...this.#variables.values()].map(({ value }) => value);
  }

  declare(name: string, value: Value, compute?: () => Value): void {
    this.#variables.set(name, { value, compute, undecided: this.run.undecided });
  }

  assign(name: string, value: Value): void {
    const variable = this.#find(name);
    if (!variable) this.declare(name, value);
    else if (isNative(value) || this.run.undecided <= variable.undecided) variable.value = value;
    else if (!isNative(variable.value)) variable.value = UNKNOWN;
  }

  #find(name: string): Variable | undefined {
    return this.#variables.get(name) ?? (this.#parent ? this.#parent.#find(name) : undefined);
  }
}
