import { isObject, type JsonObject } from "../json.js";
import { didYouMean } from "../nearest.js";
import { type Checker, namesIn, rulesForItem, rulesForKey } from "./checker.js";
import { branchesFor } from "./decode-value.js";
import { describeConstraints } from "./describe-constraints.js";
import { includesType, ownChoices, typeOf } from "./keywords.js";
import { NOTHING, type Rule } from "./link-schema.js";

type Path = readonly (string | number)[];

/** One thing wrong with a value. */
export interface Problem {
  readonly path: Path;
  /** Follows the name of the field, such as `must be at most 6, not 7.` */
  readonly text: string;
}

const MAX_PROBLEMS = 10;
const MAX_LISTED = 30;
const MAX_QUOTED = 60;

/** The first few things wrong with `value`, worded so that a model can correct them. */
export function findProblems(checker: Checker, rule: Rule, value: unknown): Problem[] {
  const problems: Problem[] = [];
  for (const problem of explain(checker, [rule], value, [])) {
    if (problems.push(problem) === MAX_PROBLEMS) break;
  }
  return problems;
}

/** A path as `pot.cups[2]`. */
export function fieldName(path: Path): string {
  const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`));
  return quote(steps.join("").replace(/^\./, ""), 200);
}

function* explain(
  checker: Checker,
  rules: readonly Rule[],
  value: unknown,
  path: Path,
): Generator<Problem> {
  const errors = checker.errors({ allOf: rules }, value);
  if (errors.length === 0) return;
  const parts = checker.partsOf(rules);
  const wanted = unmetExpectation(checker, parts, value);
  if (wanted)
    return yield { path, text: `must be ${wanted}, not ${quote(value)}.${hint(parts, value)}` };
  let isExplained = false;
  for (const problem of explainInside(checker, parts, value, path)) {
    isExplained = true;
    yield problem;
  }
  if (isExplained) return;
  const cause = errors.findLast(({ keyword }) => keyword !== "false")?.error;
  yield { path, text: parts.includes(NOTHING) ? "is not allowed." : `is refused: ${cause}` };
}

/** The choices, type or bound that the value itself fails, if any. */
function unmetExpectation(checker: Checker, parts: readonly Rule[], value: unknown) {
  const types = checker.typesOf(parts);
  const choices = choicesOf(parts);
  if (types?.length && !includesType(types, typeOf(value))) return expectation(checker, parts);
  if (choices && !checker.accepts({ enum: choices }, value)) return expectation(checker, parts);
  const bounds = parts.flatMap((part) =>
    Object.entries(describeConstraints(part.source ?? {}))
      .filter(([keyword]) => !checker.accepts({ [keyword]: part[keyword] }, value))
      .map(([, phrase]) => phrase),
  );
  if (bounds.length === 0) return undefined;
  if (typeof value === "number") return bounds.join(" and ");
  const link = bounds[0]?.startsWith("matching") ? "" : "with ";
  return `${withArticle(typeOf(value))} ${link}${bounds.join(" and ")}`;
}

function* explainInside(checker: Checker, parts: readonly Rule[], value: unknown, path: Path) {
  if (isObject(value)) yield* explainObject(checker, parts, value, path);
  for (const [index, item] of Array.isArray(value) ? value.entries() : []) {
    yield* explain(checker, rulesForItem(parts, index), item, [...path, index]);
  }
  for (const part of parts) {
    if (part.if) {
      const chosen = checker.accepts(part.if as Rule, value) ? part.then : part.else;
      if (chosen) yield* explain(checker, [chosen as Rule], value, path);
    }
    for (const union of [part.anyOf, part.oneOf]) {
      if (!union || union.some((branch) => checker.accepts(branch, value))) continue;
      const [first, ...others] = branchesFor(checker, union, value);
      // Listing only one branch's choices would hide that another type is allowed.
      const hidesOthers = first && choicesOf([first]) && union.filter(isNotNull).length > 1;
      if (first && others.length === 0 && !hidesOthers)
        yield* explain(checker, [first], value, path);
      else yield { path, text: `must fit one of its forms. ${forms(checker, union, value, path)}` };
    }
    const fits = part.oneOf?.filter((branch) => checker.accepts(branch, value)).length ?? 0;
    if (fits > 1) yield { path, text: `must fit exactly one of its forms, not ${fits}.` };
  }
}

function* explainObject(checker: Checker, parts: readonly Rule[], value: JsonObject, path: Path) {
  const names = namesIn(parts);
  const isGiven = (key: string) => Object.hasOwn(value, key);
  const unknown = new Set(Object.keys(value));
  for (const name of names) unknown.delete(name);
  for (const key of new Set(parts.flatMap((part) => part.required ?? []))) {
    if (isGiven(key)) continue;
    const wanted = expectation(checker, checker.partsOf(rulesForKey(parts, key)));
    // A closed object reports the stray key itself, with the same suggestion.
    const stray = [...unknown].find(
      (given) => didYouMean(given, [key]) && !rulesForKey(parts, given).includes(NOTHING),
    );
    const advice = stray === undefined ? "" : ` Did you mean it by ${quote(stray)}?`;
    yield { path: [...path, key], text: `is required${wanted ? `: ${wanted}` : ""}.${advice}` };
  }
  for (const [key, item] of Object.entries(value)) {
    const rules = rulesForKey(parts, key);
    if (unknown.has(key) && rules.includes(NOTHING)) {
      const known = names.length > 0 ? ` The fields are ${list(names)}.` : " There are none.";
      const nearest = didYouMean(
        key,
        names.filter((name) => !isGiven(name)),
      );
      yield { path: [...path, key], text: `is not a known field.${nearest || known}` };
    } else {
      yield* explain(checker, rules, item, [...path, key]);
    }
  }
}

/** The first problem under each of the first few branches. */
function forms(checker: Checker, union: readonly Rule[], value: unknown, path: Path): string {
  const reasons = union.slice(0, 4).flatMap((branch) => {
    const [problem] = explain(checker, [branch], value, path);
    if (!problem) return [];
    const subject = problem.path.length > path.length ? fieldName(problem.path) : "it";
    return `${subject} ${problem.text.slice(0, 300)}`;
  });
  return `Either ${reasons.join(" Or ")}`;
}

function isNotNull(rule: Rule): boolean {
  return rule.type?.join() !== "null";
}

function choicesOf(parts: readonly Rule[]): readonly unknown[] | undefined {
  for (const part of parts) {
    const branches = (part.anyOf ?? part.oneOf)?.map(ownChoices);
    const choices = ownChoices(part) ?? (branches?.every(Boolean) ? branches.flat() : undefined);
    if (choices?.length) return choices;
  }
  return undefined;
}

function expectation(checker: Checker, parts: readonly Rule[]): string | undefined {
  const choices = choicesOf(parts);
  if (choices) return choices.length === 1 ? list(choices) : `one of ${list(choices)}`;
  return checker.typesOf(parts)?.map(withArticle).join(" or ");
}

function hint(parts: readonly Rule[], value: unknown): string {
  const words = choicesOf(parts)?.filter((choice) => typeof choice === "string") ?? [];
  return typeof value === "string" && !words.includes(value) ? didYouMean(value, words) : "";
}

function withArticle(type: string): string {
  return type === "null" ? type : `${/^[aeiou]/.test(type) ? "an" : "a"} ${type}`;
}

function list(values: readonly unknown[]): string {
  const more = values.length > MAX_LISTED ? ` and ${values.length - MAX_LISTED} more` : "";
  return `${values
    .slice(0, MAX_LISTED)
    .map((value) => quote(value, 200))
    .join(", ")}${more}`;
}

export function quote(value: unknown, maxLength = MAX_QUOTED): string {
  const text = JSON.stringify(value) ?? String(value);
  return text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
}
