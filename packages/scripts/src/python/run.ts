import { Budget } from "../reading/budget.js";
import { outline, type Statement } from "./outline.js";
import { Relevance } from "./relevance.js";
import { MAX_STATEMENT, parseStatement, type Syntax } from "./syntax.js";
import type { Arguments, Native, Value } from "./values.js";

/** The library whose use is being read. */
export interface Library {
  /** A statement that has none of these words, and names none of its objects, can be left unread. */
  readonly words: readonly string[];
  /** Makes one of its objects, if `name` is one of its classes. */
  construct(name: string, args: Arguments): Native | undefined;
  /** The result of one of its functions, such as a decorator, if `path` names one. */
  callFunction?(path: string, args: Arguments): Value;
  /** A method was called on an object that could not be worked out. */
  callOnUnknown(method: string, args: Arguments): void;
}

/** The state of following one file. Nothing is run: values are worked out from the source. */
export class Run {
  readonly text: string;
  readonly module: Statement[];
  readonly library: Library;
  readonly budget = new Budget();
  readonly relevance: Relevance;
  /** Statements that were followed, and clauses that were found not to run. */
  readonly settled = new Set<Statement>();
  /** Collections that were changed in ways that could not be followed. */
  readonly invalidated = new WeakSet<object>();
  /** The definitions being called, outermost first. */
  readonly calls: object[] = [];
  /** Counts bindings, to date them. */
  clock = 0;
  /** How many undecided conditions lie around the current statement. */
  undecided = 0;
  /** What the conditions around the current statement take `sys.argv[1]` to be. */
  firstWord: string | undefined;
  readonly #parsed = new Map<Statement, Syntax | undefined>();

  constructor(text: string, library: Library) {
    this.text = text;
    this.library = library;
    this.module = outline(text);
    this.relevance = new Relevance(text, this.module, library.words, this.budget);
  }

  /** A simple statement's source, or a clause's up to its colon. */
  sourceOf({ from, to }: Statement): string {
    return this.text.slice(from, to);
  }

  /** A clause is parsed without its body, and a decorator as the expression that it holds. */
  parse(statement: Statement): Syntax | undefined {
    if (!this.#parsed.has(statement)) {
      const source = this.sourceOf(statement).replace(/^(?:@\s*|el(?=if\b))/, "");
      this.budget.spend(10 + 2 * Math.min(source.length, MAX_STATEMENT));
      this.#parsed.set(statement, parseStatement(statement.body ? `${source}:0` : source));
    }
    return this.#parsed.get(statement);
  }

  /** The value, unless it is a collection that is no longer known. */
  known(value: Value): Value {
    return typeof value === "object" && value && this.invalidated.has(value) ? undefined : value;
  }
}
