import { expectArgument } from "../expect-argument.js";
import type { JsonSchema } from "../json.js";

type Wording = (value: unknown) => string | false;

const json = (value: unknown) => JSON.stringify(value);
const count = (bound: string, one: string, many = `${one}s`): Wording => {
  return (n) => (bound === "at most" || n !== 0) && `${bound} ${n} ${n === 1 ? one : many}`;
};
// Zod gives every integer these bounds, and they tell a reader nothing.
const isTelling = (bound: unknown) => Math.abs(bound as number) !== Number.MAX_SAFE_INTEGER;

const WORDINGS = new Map<string, Wording>([
  ["format", (format) => `format ${format}`],
  ["minimum", (n) => isTelling(n) && `at least ${n}`],
  ["exclusiveMinimum", (n) => `above ${n}`],
  ["maximum", (n) => isTelling(n) && `at most ${n}`],
  ["exclusiveMaximum", (n) => `below ${n}`],
  ["multipleOf", (n) => `a multiple of ${n}`],
  ["minLength", count("at least", "character")],
  ["maxLength", count("at most", "character")],
  ["pattern", (pattern) => `matching /${pattern}/`],
  ["minItems", count("at least", "item")],
  ["maxItems", count("at most", "item")],
  ["uniqueItems", (isUnique) => isUnique === true && "no duplicates"],
  ["minProperties", count("at least", "key")],
  ["maxProperties", count("at most", "key")],
  ["deprecated", (isDeprecated) => isDeprecated === true && "deprecated"],
  ["default", (value) => value !== null && `default ${json(value)}`],
]);
const ORDER = [...WORDINGS.keys()];

/** A schema's own bounds, format and default as short phrases by keyword, such as `at most 6`. */
export function describeConstraints(schema: JsonSchema): Record<string, string> {
  expectArgument("schema", schema, "an object");
  const keywords = Object.keys(schema).filter((keyword) => WORDINGS.has(keyword));
  if (keywords.length > 1) keywords.sort((a, b) => ORDER.indexOf(a) - ORDER.indexOf(b));
  const phrases: Record<string, string> = {};
  for (const keyword of keywords) {
    const phrase = WORDINGS.get(keyword)?.(schema[keyword]);
    if (phrase) phrases[keyword] = phrase;
  }
  return phrases;
}
