import { isObject, type JsonSchema } from "@sc/core/lite";
import { isPrimitive, isUsableDefault } from "./usable-default.js";

// json-schema-to-zod 2.8 pastes `discriminator` into its output unescaped, and for several other
// keywords it writes code that throws or does not compile on Zod 4. So it never sees a tool's own
// schema, only one built here from values that it passes through JSON.stringify.

type Allowed = Record<string, unknown>;

const NEVER = { enum: [] };
const FORMATS = new Set<unknown>(["email", "uri", "uuid", "date-time", "date", "duration"]);
const UNSUPPORTED =
  /^(not|if|contains|oneOf|propertyNames|patternProperties|m..Properties|dependen.*|unevaluated.*)$/;
const TYPED_RULE =
  /^((min|max)(imum|Length|Items)|exclusiveM..imum|multipleOf|pattern|required|uniqueItems|additionalProperties)$/;
/** The library compiles patterns outside Unicode mode, where these mean something else. */
const NEEDS_UNICODE = /\\[pPu]\{|\\[AZz]|[\ud800-\udfff]/;

/**
 * The part of a flat schema that is safe to give the library. Each keyword that is left out is
 * added to `lost`.
 */
export function allowList(schema: unknown, lost: Set<string>): Allowed {
  if (!isObject(schema)) return schema === false ? NEVER : {};
  if (isObject(schema.not) && Object.keys(schema.not).length === 0) return NEVER;
  for (const keyword of Object.keys(schema)) if (UNSUPPORTED.test(keyword)) lost.add(keyword);
  const { description } = schema;
  return { ...structure(schema, lost), ...(typeof description === "string" && { description }) };
}

function structure(schema: JsonSchema, lost: Set<string>): Allowed {
  const choices = ("const" in schema ? [schema.const] : schema.enum) as unknown[] | undefined;
  if (choices?.every(isPrimitive)) return { enum: [...new Set(choices)] };
  if (choices) lost.add("const" in schema ? "const" : "enum");

  const branches = (schema.anyOf ?? schema.oneOf) as unknown[] | undefined;
  const hasFields = Object.keys(schema.properties ?? {}).length > 0;
  if (branches && !hasFields && !schema.items) {
    reportRules(schema, lost);
    const forms = branches.map((form) => (isObject(form) ? { type: schema.type, ...form } : form));
    return { anyOf: forms.map((form) => allowList(form, lost)) };
  }
  if (schema.anyOf) lost.add("anyOf");

  const implied = schema.properties ? "object" : schema.items ? "array" : [];
  const types = [schema.type ?? implied].flat().map((type) => ofType(type, schema, lost));
  if (types.length === 0) reportRules(schema, lost);
  return types.length > 1 ? { anyOf: types } : (types[0] ?? {});
}

/** Used for a schema that has no single type. */
function reportRules(schema: JsonSchema, lost: Set<string>): void {
  for (const keyword of Object.keys(schema)) if (TYPED_RULE.test(keyword)) lost.add(keyword);
}

function ofType(type: unknown, schema: JsonSchema, lost: Set<string>): Allowed {
  switch (type) {
    case "object":
      return ofObject(schema, lost);
    case "array":
      return ofArray(schema, lost);
    case "string":
      return {
        type,
        ...numbers(schema, "minLength", "maxLength"),
        ...(FORMATS.has(schema.format) && { format: schema.format }),
        pattern: usablePattern(schema.pattern, lost),
      };
    case "integer":
    case "number": {
      const bounds = numbers(schema, "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum");
      // Of two bounds on one side the library writes the inclusive one, even if it is the looser.
      if ((bounds.exclusiveMinimum ?? NaN) >= (bounds.minimum ?? NaN)) delete bounds.minimum;
      if ((bounds.exclusiveMaximum ?? NaN) <= (bounds.maximum ?? NaN)) delete bounds.maximum;
      return { type, ...bounds, ...numbers(schema, "multipleOf") };
    }
    default:
      return { type: type === "boolean" ? "boolean" : "null" };
  }
}

function ofObject(schema: JsonSchema, lost: Set<string>): Allowed {
  const required = new Set(schema.required as string[] | undefined);
  const fields = new Map<string, unknown>(Object.entries(schema.properties ?? {}));
  const others = schema.patternProperties ? true : (schema.additionalProperties ?? true);
  for (const name of required) if (!fields.has(name)) fields.set(name, others !== false);
  // In an object literal this key would set the prototype.
  if (fields.delete("__proto__")) lost.add("__proto__");
  const properties = Array.from(fields, ([name, field]) => {
    const allowed = allowList(field, lost);
    // With a default the library would let a required field be absent.
    if (!isObject(field) || field.default === undefined || required.has(name))
      return [name, allowed];
    if (isUsableDefault(field.default, allowed))
      return [name, { ...allowed, default: field.default }];
    if (field.default !== null) lost.add("default");
    return [name, allowed];
  });
  return {
    type: "object",
    ...((fields.size > 0 || others === false) && { properties: Object.fromEntries(properties) }),
    required: [...required],
    additionalProperties: allowList(others, lost),
  };
}

function ofArray(schema: JsonSchema, lost: Set<string>): Allowed {
  const bounds = numbers(schema, "minItems", "maxItems");
  const tuple = schema.prefixItems ?? schema.items;
  if (!Array.isArray(tuple)) {
    const items = allowList(tuple, lost);
    return { type: "array", items, ...bounds, uniqueItems: schema.uniqueItems === true };
  }
  const rest = schema.prefixItems ? schema.items : schema.additionalItems;
  const isFixed =
    bounds.minItems === tuple.length && (rest === false || bounds.maxItems === tuple.length);
  if (isFixed) return { type: "array", items: tuple.map((item) => allowList(item, lost)) };
  lost.add("prefixItems");
  return { type: "array", ...bounds };
}

function numbers(schema: JsonSchema, ...keywords: string[]): Record<string, number> {
  const given = keywords.filter((keyword) => Number.isFinite(schema[keyword]));
  return Object.fromEntries(given.map((keyword) => [keyword, schema[keyword] as number]));
}

function usablePattern(pattern: unknown, lost: Set<string>): string | undefined {
  if (typeof pattern !== "string") return undefined;
  if (!NEEDS_UNICODE.test(pattern) && compiles(pattern)) return pattern;
  lost.add("pattern");
  return undefined;
}

function compiles(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern));
  } catch {
    return false;
  }
}
