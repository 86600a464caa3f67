import { isObject, type JsonSchema } from "../json.js";
import { LIMITS } from "../limits.js";
import { type Schema, subschemasOf } from "./keywords.js";
import { REFERENCE_KEYWORDS, References } from "./references.js";

/** Why each schema's reference can't be followed. */
export type BrokenReferences = ReadonlyMap<JsonSchema, "dangling" | "endless">;

/** Keywords whose schemas apply to the value itself, so that a loop through them never ends. */
const IN_PLACE = "allOf anyOf oneOf not if then else dependentSchemas dependencies".split(" ");
const MAX_CHAIN = LIMITS.schemaDepth * 2;

/**
 * The references that lead nowhere, or round in a circle. `isSound` judges a target that lies
 * under an unknown keyword, where nothing has been repaired.
 */
export function findBrokenReferences(
  root: JsonSchema,
  isSound: (schema: JsonSchema) => boolean,
): BrokenReferences {
  const references = new References(root);
  const repaired = new Set(references.schemas());
  const broken = new Map<JsonSchema, "dangling" | "endless">();
  const leadingOutside: JsonSchema[] = [];
  const verdicts = new Map<JsonSchema, boolean>();
  const lengths = new Map<JsonSchema, number>();
  const open = new Set<JsonSchema>();

  /** The longest chain of schemas from here that apply to one value; infinite in a circle. */
  function follow(schema: Schema): number {
    if (!isObject(schema)) return 0;
    const known = lengths.get(schema);
    if (known !== undefined) return known;
    if (open.has(schema) || open.size > MAX_CHAIN) return Infinity;
    open.add(schema);
    let length = 0;
    for (const keyword of REFERENCE_KEYWORDS) {
      const reference = schema[keyword];
      if (typeof reference !== "string" || broken.has(schema)) continue;
      const target = targetOf(schema, reference);
      const beyond = target === undefined ? Infinity : follow(target);
      if (beyond <= MAX_CHAIN) length = Math.max(length, beyond);
      else broken.set(schema, target === undefined ? "dangling" : "endless");
    }
    for (const child of subschemasOf(schema, IN_PLACE)) length = Math.max(length, follow(child));
    open.delete(schema);
    if (length < Infinity) lengths.set(schema, length + 1);
    return length + 1;
  }

  function targetOf(schema: JsonSchema, reference: string): Schema | undefined {
    const target = references.resolve(schema, reference);
    if (!isObject(target) || repaired.has(target)) return target;
    leadingOutside.push(schema);
    if (!verdicts.has(target)) verdicts.set(target, isSound(target));
    return verdicts.get(target) ? target : undefined;
  }

  for (const schema of references.schemas()) follow(schema);
  // A broken reference under an unknown keyword can't be removed, so the references that lead to it
  // are.
  if ([...broken.keys()].some((schema) => !repaired.has(schema))) {
    for (const schema of leadingOutside) broken.set(schema, "dangling");
  }
  return broken;
}
