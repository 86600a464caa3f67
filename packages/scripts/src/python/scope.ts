import type { Run } from "./run.js";
import { External, isNative, type Value } from "./values.js";

interface Binding {
  value: Value;
  /** Gives the value when it is first needed. */
  compute: (() => Value) | undefined;
  readonly time: number;
  readonly previous: Binding | undefined;
}

/**
 * The variables of a module, a class or a call. Most assignments never matter, so they are computed
 * late; each binding is dated, so that a late computation sees the variables of its own moment.
 */
export class Scope {
  readonly run: Run;
  readonly parent: Scope | undefined;
  /** Names declared `global` or `nonlocal`. */
  readonly outerNames = new Set<string>();
  readonly #bindings: Map<string, Binding>;
  readonly #moment: number;
  readonly #assigned: string[] = [];

  constructor(run: Run, parent?: Scope, past?: Scope) {
    this.run = run;
    this.parent = parent;
    this.#bindings = past ? past.#bindings : new Map();
    this.#moment = past ? run.clock : Number.POSITIVE_INFINITY;
  }

  /** A name that nothing here binds is a builtin, or comes from `import *`. */
  get(name: string): Value {
    for (let scope: Scope | undefined = this, moment = this.#moment; scope; scope = scope.parent) {
      moment = Math.min(moment, scope.#moment);
      let binding = scope.#bindings.get(name);
      for (; binding && binding.time > moment; binding = binding.previous) this.run.budget.spend();
      if (binding) return force(binding);
    }
    return new External(name);
  }

  has(name: string): boolean {
    return this.#bindings.has(name);
  }

  names(): string[] {
    return [...this.#bindings.keys()];
  }

  set(name: string, value: Value): void {
    this.run.relevance.noteHolder(name, value);
    this.#bind(name, value, undefined);
  }

  setLate(name: string, compute: (scope: Scope) => Value): void {
    const past = new Scope(this.run, this.parent, this);
    this.#bind(name, undefined, () => compute(past));
  }

  /** Runs code that may not really run. What it reassigns is unknown afterwards, parsers and imports aside. */
  conditionally<T>(action: () => T): T {
    const { clock } = this.run;
    const start = this.#assigned.length;
    this.run.undecided++;
    const result = action();
    this.run.undecided--;
    this.run.budget.spend(this.#assigned.length - start);
    for (const name of new Set(this.#assigned.slice(start))) {
      const latest = this.#bindings.get(name);
      let earlier = latest;
      while (earlier && earlier.time > clock) earlier = earlier.previous;
      if (!earlier || isNative(latest?.value)) continue;
      const { value } = earlier;
      const isImport = value instanceof External && !value.path.startsWith("<");
      this.#bind(name, isImport || isNative(value) ? value : undefined, undefined);
    }
    return result;
  }

  #bind(name: string, value: Value, compute: Binding["compute"]): void {
    if (this.parent && this.outerNames.has(name)) {
      let owner = this.parent;
      while (owner.parent && !owner.has(name)) owner = owner.parent;
      const isKept = this.run.undecided === 0 || isNative(value);
      owner.#bind(name, isKept ? value : undefined, isKept ? compute : undefined);
      return;
    }
    const previous = this.#bindings.get(name);
    this.#bindings.set(name, { value, compute, time: ++this.run.clock, previous });
    this.#assigned.push(name);
  }
}

function force(binding: Binding): Value {
  const { compute } = binding;
  if (compute) {
    binding.compute = undefined;
    binding.value = compute();
  }
  return binding.value;
}
