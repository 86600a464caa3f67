import type { Scope } from "./scope.js";
import type { Syntax } from "./syntax.js";

/** A Python value. `undefined` is one that only running the script would tell. */
export type Value =
  | undefined
  | null
  | boolean
  | number
  | string
  | Value[]
  | Dict
  | External
  | Callable
  | Class
  | Instance;

export type Dict = Map<Value, Value>;

export interface Arguments {
  readonly positional: readonly Value[];
  readonly named: ReadonlyMap<string, Value>;
  /** Set where an unknown `*args` or `**kwargs` may hold more. */
  readonly isOpen?: boolean;
}

/** Something that the file does not define, known only by a name such as `argparse.SUPPRESS`. */
export class External {
  readonly path: string;
  /** The last part of the path, which is the same however it was imported. */
  readonly name: string;

  constructor(path: string) {
    this.path = path;
    this.name = path.slice(path.lastIndexOf(".") + 1);
  }
}

export class Callable {
  readonly call: (args: Arguments) => Value;
  /** Gives attributes such as `__name__`. */
  readonly get: ((name: string) => Value) | undefined;
  /** Its text, where the file defines it. */
  source = "";
  /** Its parameters as written, and the scope in which their defaults are worked out. */
  signature: (() => { parameters: readonly Syntax[]; scope: Scope }) | undefined;
  /** How it is bound when found on a class. */
  binding: "method" | "staticmethod" | "classmethod" | "property" = "method";

  constructor(call: (args: Arguments) => Value, get?: (name: string) => Value) {
    this.call = call;
    this.get = get;
  }
}

export class Class {
  readonly scope: Scope;
  readonly bases: readonly Value[];
  readonly source: string;

  constructor(scope: Scope, bases: readonly Value[], source: string) {
    this.source = source;
    this.scope = scope;
    this.bases = bases;
  }
}

/** The behaviour of an object of the library being read, such as a parser. */
export interface Native {
  get(name: string): Value;
  set?(name: string, value: Value): void;
  /** It was handed to code that can't be seen. */
  escape?(): void;
}

export class Instance {
  readonly attributes = new Map<string, Value>();
  readonly type: Class | undefined;
  native: Native | undefined;

  constructor(type?: Class, native?: Native) {
    this.type = type;
    this.native = native;
  }
}

/** Stand-ins for the word given to a `type=` function, and for what it becomes. */
export const WORD = new External("<word>");
export const WORD_AS_INTEGER = new External("<integer>");
export const WORD_AS_NUMBER = new External("<number>");

/** `sys.argv[1]` and `sys.argv[2:]`, for scripts that choose a parser by their first word. */
export const FIRST_WORD = new External("<first word>");
export const LATER_WORDS = new External("<later words>");

export function argumentsOf(...positional: Value[]): Arguments {
  return { positional, named: new Map() };
}

export function isNative(value: Value): value is Instance & { native: Native } {
  return value instanceof Instance && value.native !== undefined;
}

export function isScalar(value: Value): value is null | boolean | number | string {
  return value === null || (value !== undefined && typeof value !== "object");
}

export function isCollection(value: Value): value is Value[] | Dict {
  return Array.isArray(value) || value instanceof Map;
}

/** The length of a string or a collection, and 0 for anything else. */
export function sizeOf(value: Value): number {
  if (value instanceof Map) return value.size;
  return typeof value === "string" || Array.isArray(value) ? value.length : 0;
}

export function truthOf(value: Value): boolean | undefined {
  if (value === undefined || value instanceof External) return undefined;
  return isCollection(value) ? sizeOf(value) > 0 : Boolean(value);
}

/** What `str()` gives for a scalar, or for a flat list of them. */
export function toText(value: Value): string | undefined {
  if (Array.isArray(value) && value.length <= 100 && value.every(isScalar)) {
    return `[${value.map(toRepr).join(", ")}]`;
  }
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  return isScalar(value) ? String(value) : undefined;
}

export function toRepr(value: Value): string | undefined {
  return typeof value === "string" ? `'${value}'` : toText(value);
}
