// The small language that Python and JavaScript are both translated to, so that one analysis serves
// both. Its methods have JavaScript's names: Python's `"-v" in args` is `args.includes("-v")`.

export type Scalar = string | number | boolean | null;

export type Node =
  | { readonly type: "constant"; readonly value: Scalar }
  | { readonly type: "name"; readonly name: string }
  | { readonly type: "member"; readonly owner: Node; readonly key: Node }
  | Call
  | Operation
  | { readonly type: "not" | "spread"; readonly operand: Node }
  | { readonly type: "choice"; readonly test: Node; readonly yes: Node; readonly no: Node }
  /** `text` joins its items into a string. `other` is any construct whose value does not matter. */
  | { readonly type: "list" | "text" | "other"; readonly items: readonly Node[] }
  | { readonly type: "object"; readonly entries: readonly Entry[] }
  | FunctionNode
  | Assignment
  /** The export `name` of a module, or with no name the module itself. */
  | { readonly type: "import"; readonly from: string; readonly name?: string }
  | If
  | { readonly type: "while"; readonly test: Node; readonly body: Block }
  | { readonly type: "each"; readonly target: Node; readonly list: Node; readonly body: Block }
  | { readonly type: "block"; readonly body: Block }
  /** A chain of `if`s that a `break` leaves. */
  | { readonly type: "switch"; readonly body: Block }
  | { readonly type: "exit"; readonly kind: Exit; readonly value?: Node };

/** How a block is left early. `stop` ends the script, by an exception or an exit. */
export type Exit = "return" | "stop" | "break" | "continue";

/** A property of an object. A spread has no key. */
export type Entry = readonly [key: string | undefined, value: Node];

export interface Call {
  readonly type: "call";
  readonly callee: Node;
  readonly args: readonly Node[];
  /** Python's keyword arguments. */
  readonly named?: readonly Entry[];
}

export interface Operation {
  readonly type: "operation";
  /** As in JavaScript, with `==` and `!=` for the strict forms too. */
  readonly operator: string;
  readonly left: Node;
  readonly right: Node;
}

/** As a parameter or in a pattern, an assignment gives a default. */
export interface Assignment {
  readonly type: "assign";
  readonly target: Node;
  readonly value: Node;
  /** `const` and `let` declare. Python's assignments are `local`. */
  readonly binding?: "declares" | "local";
  /** Set for `i++`. */
  readonly givesOldValue?: boolean;
}

export interface If {
  readonly type: "if";
  readonly test: Node;
  readonly yes: Block;
  readonly no: Block;
}

export interface FunctionNode {
  readonly type: "function";
  readonly source: string;
  /** Its docstring, or the comment above it. */
  readonly comment?: string;
  parameters(): readonly Node[];
  body(): Block;
}

/** A statement is translated only if its source names something that holds arguments. */
export interface Statement {
  readonly source: string;
  /** The names that it gives values to, where it does nothing else. */
  readonly defines?: readonly string[];
  readonly isFunction?: boolean;
  /** Set where it is to be followed whatever its source names, as the later cases of a `switch` are. */
  readonly isForced?: boolean;
  node(): Node;
}

export type Block = readonly Statement[];

export const UNKNOWN: Node = { type: "other", items: [] };

export function constant(value: Scalar): Node {
  return { type: "constant", value };
}

export function member(owner: Node, key: string): Node {
  return { type: "member", owner, key: constant(key) };
}

export function callMethod(owner: Node, method: string, ...args: Node[]): Node {
  return { type: "call", callee: member(owner, method), args };
}

export function operation(operator: string, left: Node, right: Node): Node {
  return { type: "operation", operator, left, right };
}

/** A function whose body is one expression. */
export function arrow(source: string, parameters: readonly Node[], value: Node): FunctionNode {
  const body = [{ source, node: (): Node => ({ type: "exit", kind: "return", value }) }];
  return { type: "function", source, parameters: () => parameters, body: () => body };
}

/** Computes a value when it is first asked for. */
export function once<T>(compute: () => T): () => T {
  let result: T | undefined;
  return () => (result ??= compute());
}
