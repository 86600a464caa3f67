import { isObject, type JsonSchema } from "../json.js";
import { describeConstraints } from "./describe-constraints.js";
import { declaredTypes, ownChoices, type Schema, subschemasOf } from "./keywords.js";

/** The Markdown list for a flat schema: each field, with what it takes nested under it. */
export function listFields(schema: Schema): string[] {
  const lines = inside(schema);
  if (!isObject(schema) || ![schema, ...branchesOf(schema)].some(hasFields)) {
    return [`- ${summary(schema)}`, ...indent(lines)];
  }
  return lines.length === 0 && schema.additionalProperties ? field("(any key)", true) : lines;
}

function field(name: string, schema: Schema, presence?: string): string[] {
  const description = descriptionOf(schema);
  const details = [
    `- ${summary(schema, presence)}`,
    ...(description ? [`- ${asText(description)}`] : []),
    ...inside(schema),
  ];
  return [`- ${name}`, ...indent(details)];
}

/** The fields of an object, of a list's items, and of each form of a union. */
function inside(schema: Schema): string[] {
  if (!isObject(schema)) return [];
  const required = new Set(schema.required as string[] | undefined);
  const properties = new Map(Object.entries((schema.properties ?? {}) as Record<string, Schema>));
  for (const name of required) if (!properties.has(name)) properties.set(name, true);
  const lines = [...properties].flatMap(([name, property]) =>
    field(asName(name), property, required.has(name) ? "required" : "optional"),
  );
  const patterns = Object.entries((schema.patternProperties ?? {}) as Record<string, Schema>);
  const others = schema.additionalProperties;
  return lines.concat(
    patterns.flatMap(([pattern, rule]) => field(`(keys matching ${asName(pattern)})`, rule)),
    isObject(others) && Object.keys(others).length > 0
      ? field(`(any ${properties.size > 0 ? "other " : ""}key)`, others)
      : [],
    subschemasOf(schema, ["prefixItems", "items"]).flatMap(inside),
    forms(schema),
  );
}

function forms(schema: JsonSchema): string[] {
  const filled = branchesOf(schema)
    .map((branch) => ({ branch: branch as JsonSchema, lines: inside(branch) }))
    .filter(({ lines }) => lines.length > 0);
  return filled.flatMap(({ branch: { required, properties }, lines }, index) => {
    const label = `- (${index === 0 ? "either" : "or"})`;
    if (required && !properties) {
      return `${label} give ${(required as string[]).map(asName).join(", ")}`;
    }
    return filled.length === 1 ? lines : [label, ...indent(lines)];
  });
}

function summary(schema: Schema, presence?: string): string {
  const items = isObject(schema) && !schema.prefixItems ? schema.items : undefined;
  const ofItems = constraintsOf(items).join(", ");
  const facts = [presence, ...constraintsOf(schema), ofItems && `each item: ${ofItems}`];
  const text = facts.filter(Boolean).join(", ");
  return oneLine(text ? `${typeName(schema)} (${text})` : typeName(schema));
}

function constraintsOf(schema: unknown): string[] {
  return isObject(schema) ? Object.values(describeConstraints(schema)) : [];
}

function typeName(schema: Schema): string {
  if (!isObject(schema)) return schema ? "any" : "never";
  if (isObject(schema.not) && Object.keys(schema.not).length === 0) return "never";
  const types = declaredTypes(schema)?.map((type) => (type === "array" ? arrayName(schema) : type));
  const choices = ownChoices(schema);
  if (choices) {
    const values = choices.map((choice) => JSON.stringify(choice)).join(" | ") || "never";
    return types ? `${types.join(" | ")}: ${values}` : values;
  }
  const typed = (branch: Schema) =>
    isObject(branch) && constraintsOf(branch).length > 0 && !ownChoices(branch)
      ? { type: schema.type, ...branch }
      : branch;
  const branches = [...new Set(branchesOf(schema).map((branch) => summary(typed(branch))))];
  if (branches.length > 0 && !branches.includes("any")) return branches.join(" | ");
  return types?.join(" | ") ?? (schema.properties ? "object" : "any");
}

function arrayName(schema: JsonSchema): string {
  const tuple = schema.prefixItems ?? schema.items;
  if (Array.isArray(tuple)) return `array [${tuple.map((item) => summary(item)).join(", ")}]`;
  const item = typeName((schema.items ?? true) as Schema);
  if (item === "any") return "array";
  return /[|:]/.test(item) ? `array of (${item})` : `array of ${item}`;
}

function branchesOf(schema: JsonSchema): Schema[] {
  return subschemasOf(schema, ["anyOf", "oneOf"]);
}

function hasFields(schema: Schema): boolean {
  return isObject(schema) && (schema.type === "object" || schema.properties !== undefined);
}

/**
 * The field's own description, else those of its items and union branches, where generators often
 * put them.
 */
function descriptionOf(schema: Schema): string {
  if (!isObject(schema)) return "";
  if (typeof schema.description === "string") return schema.description.trim();
  const inner = subschemasOf(schema, ["items", "anyOf", "oneOf"]).map(descriptionOf);
  return [...new Set(inner)].filter(Boolean).join(" / ");
}

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function oneLine(text: string): string {
  return text.replace(/[\n\r\v\f\u0085\u2028\u2029]\s*/g, " ");
}

/** Keeps text from opening a heading, rule, fence, quote, list or HTML block of its own. */
function asText(text: string): string {
  return oneLine(text)
    .replace(/^(?:[#>=~<+*_[]|-(?!-?\w)|(?=```)`)/, "\\$&")
    .replace(/^(\d+)([.)] )/, "$1\\$2");
}

function asName(name: string): string {
  return /^[\p{L}\p{N}_$@][\p{L}\p{N}_$@./:-]*$/u.test(name) && !/^_+$|^\d+\.$/.test(name)
    ? name
    : oneLine(JSON.stringify(name));
}
