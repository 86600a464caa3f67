import { isObject, type JsonSchema } from "../json.js";
import { LIMITS } from "../limits.js";
import { declaredTypes, mapSubschemas, type Schema, subschemasOf } from "./keywords.js";
import { mergeSchemas } from "./merge-schemas.js";
import { REFERENCE_KEYWORDS, References } from "./references.js";

/** A schema with no references and no `allOf`. */
export interface FlatSchema {
  readonly schema: JsonSchema;
  /** The keywords that could not be carried over whole: `$ref` where inlining had to stop. */
  readonly lost: readonly string[];
}

/** How often a recursive schema is written inside itself. */
const MAX_RECURSION = 2;
/** How many characters repeated definitions may add. The first copy of each is not counted. */
const MAX_REPEATED = 32_768;
/**
 * The depths of reference to which definitions are repeated. The first one that fits the budget is
 * used.
 */
const REACHES = [LIMITS.schemaDepth, 4, 3, 2, 1, 0];
const INDIRECT = new Set([...REFERENCE_KEYWORDS, "allOf", "nullable", "$defs", "definitions"]);
const SPENT = new Set([...INDIRECT, "$schema", "$id", "$anchor", "$dynamicAnchor"]);

/**
 * Inlines references and merges `allOf`, for a reader that knows neither. Takes a schema that
 * `repairParameters` has passed. Where recursion or size stops the inlining, only the type is given.
 */
export function flattenSchema(schema: JsonSchema): FlatSchema {
  if (isFlat(schema)) return { schema, lost: [] };
  const references = new References(schema);
  for (let attempt = 0; ; attempt++) {
    const flattening = new Flattening(schema, references, REACHES[attempt] ?? 0);
    const flat = flattening.flatten(schema, 0) as JsonSchema;
    if (flattening.room >= 0) return { schema: flat, lost: [...flattening.lost] };
  }
}

/** This may mistake a field's name or a default for a keyword, which only costs time. */
function isFlat(value: unknown): boolean {
  if (typeof value !== "object") return true;
  for (const key in value) {
    if (INDIRECT.has(key) || !isFlat((value as JsonSchema)[key])) return false;
  }
  return true;
}

class Flattening {
  readonly lost = new Set<string>();
  room = MAX_REPEATED;
  readonly #references: References;
  readonly #reach: number;
  readonly #open: JsonSchema[];
  readonly #written = new Set<JsonSchema>();

  constructor(root: JsonSchema, references: References, reach: number) {
    this.#references = references;
    this.#reach = reach;
    this.#open = [root];
    this.#written.add(root);
  }

  flatten(schema: Schema, depth: number): Schema {
    if (!isObject(schema)) return schema;
    if (depth > LIMITS.schemaDepth) return this.#cut(schema);
    const inner = (child: Schema) => this.flatten(child, depth + 1);
    const entries = Object.entries(schema)
      .filter(([keyword]) => !SPENT.has(keyword))
      .map(([keyword, value]) => [keyword, mapSubschemas(keyword, value, inner)]);
    if (schema.nullable && schema.type) entries.push(["type", declaredTypes(schema)]);
    const parts = [
      ...this.#targetsOf(schema).map((target) => this.#inline(target, depth)),
      ...subschemasOf(schema, ["allOf"]).map(inner),
    ].map((part) => (isObject(part) ? part : part ? {} : { not: {} }));
    return this.#mergeAll([Object.fromEntries(entries), ...parts]);
  }

  /** Merges by halves, as a long `allOf` would otherwise copy the result at every step. */
  #mergeAll(parts: readonly JsonSchema[]): JsonSchema {
    if (parts.length === 1) return parts[0] as JsonSchema;
    const half = parts.length >> 1;
    const [first, second] = [parts.slice(0, half), parts.slice(half)];
    return mergeSchemas(this.#mergeAll(first), this.#mergeAll(second), (k) => this.lost.add(k));
  }

  #targetsOf(schema: JsonSchema): Schema[] {
    return REFERENCE_KEYWORDS.flatMap<Schema>((keyword) => {
      const reference = schema[keyword];
      return typeof reference === "string"
        ? (this.#references.resolve(schema, reference) ?? [])
        : [];
    });
  }

  #inline(target: Schema, depth: number): Schema {
    if (!isObject(target)) return target;
    if (this.room < 0) return true;
    if (this.#written.has(target)) {
      const recursion = this.#open.filter((open) => open === target).length;
      if (recursion >= MAX_RECURSION || this.#open.length > this.#reach) return this.#cut(target);
      this.room -= JSON.stringify({ ...target, $defs: undefined, definitions: undefined }).length;
    }
    this.#written.add(target);
    this.#open.push(target);
    const inlined = this.flatten(target, depth + 1);
    this.#open.pop();
    return inlined;
  }

  #cut(schema: JsonSchema): JsonSchema {
    this.lost.add("$ref");
    return schema.type === undefined
      ? {}
      : { type: schema.nullable ? declaredTypes(schema) : schema.type };
  }
}
