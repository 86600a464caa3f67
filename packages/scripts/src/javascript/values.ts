/** A JavaScript value, as far as the source tells it. */
export type Value =
  undefined | null | boolean | number | string | Value[] | Unknown | Callable | ObjectValue;

/** What only running the script would tell. It may be known by a name, such as `parseInt`. */
export class Unknown {
  readonly name: string;

  constructor(name = "") {
    this.name = name;
  }
}

export class Callable {
  /** A class is called like a function, and returns its instance. */
  readonly call: (args: readonly Value[], self?: Value) => Value;
  /** Whether its source looks as if it declares or parses a command line. */
  readonly isOfInterest: () => boolean;

  constructor(call: Callable["call"], isOfInterest = () => false) {
    this.call = call;
    this.isOfInterest = isOfInterest;
  }
}

/** The behaviour of an object of the library being read, such as a command. */
export interface Native {
  /** Calls one of its methods. `self` is the object, for chaining. */
  invoke(method: string, args: readonly Value[], self: ObjectValue): Value;
  /** It was handed to code that can't be seen. */
  escape?(): void;
}

/** An object. */
export class ObjectValue {
  readonly properties: Map<string, Value>;
  native: Native | undefined;

  constructor(properties: Iterable<readonly [string, Value]> = [], native?: Native) {
    this.properties = new Map(properties);
    this.native = native;
  }
}

export const UNKNOWN = new Unknown();

/** Stand-ins for the word given to an option's parser, and for what it becomes. */
export const WORD = new Unknown("<word>");
export const WORD_AS_INTEGER = new Unknown("<integer>");
export const WORD_AS_NUMBER = new Unknown("<number>");

export function isNative(value: Value): value is ObjectValue & { native: Native } {
  return value instanceof ObjectValue && value.native !== undefined;
}

export function isPrimitive(value: Value): value is undefined | null | boolean | number | string {
  return value === null || typeof value !== "object";
}

export function truthOf(value: Value): boolean | undefined {
  return value instanceof Unknown ? undefined : Boolean(value);
}

export function propertyOf(owner: Value, key: Value): Value {
  if (!isPrimitive(key)) return UNKNOWN;
  const name = String(key);
  if (owner instanceof Unknown) return new Unknown(owner.name === "Number" ? name : `.${name}`);
  if (owner instanceof ObjectValue) {
    return owner.native && !owner.properties.has(name) ? UNKNOWN : owner.properties.get(name);
  }
  if (!Array.isArray(owner)) return UNKNOWN;
  if (name === "length") return owner.length;
  return typeof key === "number" ? owner[key] : UNKNOWN;
}
