import type { Rule } from "../rules/rule.js";

/** A rule's match, before it is made a diagnostic. */
export interface Finding {
  readonly code: string;
  readonly verdict: Rule["verdict"];
  readonly reason: string;
  /** Relative to the skill's folder. */
  readonly path: string;
  readonly line: number;
  /** The skill's own text, as it is. */
  readonly excerpt?: string;
}
