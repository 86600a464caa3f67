import type { Budget } from "../reading/budget.js";
import { endOf, type Statement, statementsAt } from "./outline.js";
import { Instance, isCollection, isNative, sizeOf, type Value } from "./values.js";

export const MUTATORS = "append|extend|insert|add|update|setdefault|remove|discard|pop|clear|sort";
const MUTATION = new RegExp(`\\.(?:${MUTATORS})\\(|\\[[^\\n=]{1,200}\\] *=(?!=)`, "y");
const NAMES = /[\w\u0080-\uffff]+/g;
const DEFINITION = /(?:def|class)[ \t]+([\w\u0080-\uffff]+)/g;

/** Tells, without parsing, which statements can affect a parser. It errs towards yes. */
export class Relevance {
  readonly #text: string;
  readonly #module: readonly Statement[];
  readonly #budget: Budget;
  /** The library's own words, and every name that has held one of its objects. */
  readonly #words: Set<string>;
  readonly #definitions = new Map<string, Statement[]>();
  /** Definitions that were searched, and whether they lead to one of the words. */
  readonly #verdicts = new Map<Statement, boolean>();

  constructor(text: string, module: Statement[], words: readonly string[], budget: Budget) {
    this.#text = text;
    this.#module = module;
    this.#budget = budget;
    this.#words = new Set([...words, "global", "nonlocal"]);
    this.#index(module);
  }

  /** Whether it names the library, one of its objects, or a function or class that does. */
  matters(statement: Statement): boolean {
    const source = this.#text.slice(statement.from, endOf(statement));
    this.#budget.spendOnText(source.length / 4);
    const called: Statement[][] = [];
    NAMES.lastIndex = 0;
    for (let match = NAMES.exec(source); match; match = NAMES.exec(source)) {
      if (this.#words.has(match[0])) return true;
      const definitions = this.#definitions.get(match[0]);
      if (definitions) called.push(definitions);
    }
    return called.some((definitions) => definitions.some((one) => this.#leadsToWord(one)));
  }

  addWord(word: string): void {
    if (this.#words.has(word)) return;
    this.#words.add(word);
    this.#verdicts.clear();
  }

  noteHolder(name: string, value: Value): void {
    if (typeof value !== "object" || name === "self") return;
    const holder = value instanceof Instance ? value.attributes : value;
    const holdsOne =
      isCollection(holder) && sizeOf(holder) <= 64 && [...holder.values()].some(isNative);
    if (holdsOne || isNative(value)) this.addWord(name);
  }

  /** Whether some function changes a collection of this name, as a decorator or `fill(NAME)` may. */
  isChangedByFunction(name: string): boolean {
    const text = this.#text;
    this.#budget.spendOnText(text.length / 256);
    for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
      this.#budget.spendOnText(0);
      MUTATION.lastIndex = at + name.length;
      if (/\w/.test(text.charAt(at - 1))) continue;
      if (MUTATION.test(text)) {
        if (statementsAt(this.#module, at).some(({ keyword }) => keyword === "def")) return true;
      } else if (text.startsWith(")\n", at + name.length)) {
        if (/\n(?!print)\w+\($/.test(text.slice(Math.max(at - 80, 0), at))) return true;
      }
    }
    return false;
  }

  #leadsToWord(definition: Statement): boolean {
    this.#budget.spend();
    let verdict = this.#verdicts.get(definition);
    if (verdict === undefined) {
      this.#verdicts.set(definition, false);
      verdict = this.matters(definition);
      this.#verdicts.set(definition, verdict);
    }
    return verdict;
  }

  #index(block: readonly Statement[]): void {
    for (const statement of block) {
      if (!statement.body) continue;
      if (statement.keyword === "def" || statement.keyword === "class") {
        const name = nameOfDefinition(this.#text, statement);
        const known = this.#definitions.get(name);
        if (known) known.push(statement);
        else this.#definitions.set(name, [statement]);
      }
      this.#index(statement.body);
    }
  }
}

export function nameOfDefinition(text: string, { from, to }: Statement): string {
  DEFINITION.lastIndex = 0;
  return DEFINITION.exec(text.slice(from, to))?.[1] ?? "";
}
