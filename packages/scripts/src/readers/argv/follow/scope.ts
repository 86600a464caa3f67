import { Unreadable } from "../../../reading/budget.js";
import { holdsArguments, type Value } from "./values.js";

const MAX_NAMES = 400;

/** The variables of a module or of one call. */
export class Scope {
  readonly parent: Scope | undefined;
  /** The file that it is in. */
  readonly path: string;
  readonly #values = new Map<string, Value>();
  readonly #late = new Map<string, () => void>();
  /** Names that have held arguments, and functions that read such names. */
  readonly #relevant: string[] = [];
  readonly #functions = new Map<string, string>();

  constructor(path: string, parent?: Scope) {
    this.path = path;
    this.parent = parent;
    if (!parent) this.#relevant.push("argv", "Deno.args", "parseArgs");
  }

  /** The scope that has the name, if any does. */
  ownerOf(name: string): Scope | undefined {
    return this.#values.has(name) || this.#late.has(name) ? this : this.parent?.ownerOf(name);
  }

  /** The value of one of this scope's own names. */
  get(name: string): Value {
    const define = this.#late.get(name);
    this.#late.delete(name);
    define?.();
    return this.#values.get(name);
  }

  set(name: string, value: Value): void {
    this.#late.delete(name);
    this.#values.set(name, value);
    if (holdsArguments(value)) this.markRelevant(name);
  }

  /** `define` sets the name when it is first read. Most names never are. */
  setLate(name: string, define: () => void, functionSource?: string): void {
    this.#late.set(name, define);
    if (functionSource === undefined) return;
    this.#functions.set(name, functionSource);
    if (this.isRelevant(functionSource)) this.markRelevant(name);
  }

  functionNames(): string[] {
    return [...this.#functions.keys()];
  }

  markRelevant(name: string): void {
    if (this.#relevant.includes(name)) return;
    if (this.#relevant.push(name) > MAX_NAMES)
      throw new Unreadable("too many of its names depend on its arguments");
    for (const [other, source] of this.#functions)
      if (mentions(source, name)) this.markRelevant(other);
  }

  /** Whether the source names anything that may hold arguments. It errs towards yes. */
  isRelevant(source: string): boolean {
    return (
      this.#relevant.some((name) => mentions(source, name)) ||
      (this.parent?.isRelevant(source) ?? false)
    );
  }
}

function mentions(source: string, name: string): boolean {
  for (let at = source.indexOf(name); at >= 0; at = source.indexOf(name, at + name.length)) {
    if (!isNameCode(source.charCodeAt(at - 1)) && !isNameCode(source.charCodeAt(at + name.length)))
      return true;
  }
  return false;
}

function isNameCode(code: number): boolean {
  return (
    (code >= 97 && code <= 122) ||
    (code >= 65 && code <= 90) ||
    code === 95 ||
    (code >= 48 && code <= 57)
  );
}
