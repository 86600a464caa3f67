import type { Input } from "./values.js";

/** An input, and some values that it may have. */
interface OneOf {
  readonly input: Input;
  readonly words: readonly string[];
}

/** What is known of a test's outcome. */
export interface Condition {
  /** Absent where only running the script would tell. */
  readonly value?: boolean;
  /** It is true if any of these is left out. */
  readonly trueWithout?: readonly Input[];
  readonly falseWithout?: readonly Input[];
  /** It can be true only if the input has one of these values. */
  readonly trueOnlyFor?: OneOf;
  readonly falseOnlyFor?: OneOf;
}

export const UNKNOWN: Condition = {};
export const TRUE: Condition = { value: true };
export const FALSE: Condition = { value: false };

export function not(condition: Condition): Condition {
  return {
    value: condition.value === undefined ? undefined : !condition.value,
    trueWithout: condition.falseWithout,
    falseWithout: condition.trueWithout,
    trueOnlyFor: condition.falseOnlyFor,
    falseOnlyFor: condition.trueOnlyFor,
  };
}

export function or(a: Condition, b: Condition): Condition {
  if (a.value === true || b.value === false) return a;
  if (b.value === true || a.value === false) return b;
  const [first, second] = [a.trueOnlyFor, b.trueOnlyFor];
  return {
    trueWithout: [...new Set([...(a.trueWithout ?? []), ...(b.trueWithout ?? [])])],
    falseWithout: a.falseWithout?.filter((input) => b.falseWithout?.includes(input)),
    trueOnlyFor:
      first && first.input === second?.input
        ? { input: first.input, words: [...first.words, ...second.words] }
        : undefined,
    falseOnlyFor: a.falseOnlyFor ?? b.falseOnlyFor,
  };
}

export function and(a: Condition, b: Condition): Condition {
  return not(or(not(a), not(b)));
}
