import { stringifyExactJson } from "@sc/core/exact-json";
import { isObject } from "@sc/core/lite";

const MAX_RUNS = 2;

/**
 * Stops a model that is in a loop. A call may run twice in a turn, and again only after a new call
 * that may have changed its result: a test can be rerun after each of several different fixes.
 */
export class Repeats {
  readonly #calls = new Map<string, { runs: number; changesSeen: number }>();
  #changes = 0;
  #refusalsInARow = 0;

  /** Whether the model has gone on repeating itself after it was told. */
  get isStuck(): boolean {
    return this.#refusalsInARow > 1;
  }

  /** Whether `call` may run. If so, it is counted. */
  admit(call: object, { isReadOnly }: { isReadOnly: boolean }): boolean {
    const key = stringifyExactJson(withSortedKeys(call));
    const { runs = 0, changesSeen } = this.#calls.get(key) ?? {};
    const isRefused = runs >= MAX_RUNS && changesSeen === this.#changes;
    this.#refusalsInARow = isRefused ? this.#refusalsInARow + 1 : 0;
    if (isRefused) return false;
    if (runs === 0 && !isReadOnly) this.#changes++;
    this.#calls.set(key, { runs: runs + 1, changesSeen: this.#changes });
    return true;
  }
}

function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isObject(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, withSortedKeys(value[key])]));
}
