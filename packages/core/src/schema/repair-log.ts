import type { Diagnostic } from "../diagnostic.js";
import { LIMITS } from "../limits.js";

const MAX_DIAGNOSTICS = 20;
/**
 * More values than a file of 1 MiB plausibly holds. Only shared or circular objects reach this
 * limit.
 */
const MAX_VALUES = 1_000_000;

/** Where a repair has got to in a schema, and what it has found. */
export class RepairLog {
  readonly diagnostics: Diagnostic[] = [];
  readonly path: (string | number)[] = [];
  #values = 0;

  get isExhausted(): boolean {
    return this.#values > MAX_VALUES;
  }

  /** Adds to the count of values. Returns false once the limit is passed. */
  spend(values = 1): boolean {
    this.#values += values;
    return !this.isExhausted;
  }

  /** Reports on the current place, which the message opens with as a JSON Pointer. */
  report(code: string, problem: string, hint?: string): void {
    if (this.diagnostics.length >= MAX_DIAGNOSTICS) return;
    const steps = this.path.map((step) => `/${`${step}`.replace(/~/g, "~0").replace(/\//g, "~1")}`);
    const message = `#${steps.join("")} ${problem}`;
    this.diagnostics.push({ severity: "warning", code, message, ...(hint && { hint }) });
  }

  /** Whether JSON can hold `value`, within the limits. */
  isData(value: unknown, depth = 0): boolean {
    if (!this.spend()) return false;
    if (typeof value === "number") return Number.isFinite(value);
    if (typeof value !== "object") return /^(string|boolean|undefined)$/.test(typeof value);
    if (value === null) return true;
    return (
      depth < LIMITS.schemaDepth && Object.values(value).every((v) => this.isData(v, depth + 1))
    );
  }
}
