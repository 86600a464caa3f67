import { isObject, type JsonObject, type JsonSchema } from "../json.js";
import type { RepairLog } from "./repair-log.js";
import { repairValue } from "./repair-value.js";

/** Rewrites idioms of other formats that involve two keywords. A valid schema is not copied. */
export function rewriteHabits(given: JsonSchema, log: RepairLog): JsonSchema {
  let schema = given;
  if (Array.isArray(schema.properties)) schema = keyByName(schema, schema.properties, log);
  if (isObject(schema.properties)) schema = hoistRequired(schema, schema.properties, log);
  if (typeof schema.exclusiveMinimum === "boolean") {
    schema = moveBound(schema, "minimum", "exclusiveMinimum", log);
  }
  if (typeof schema.exclusiveMaximum === "boolean") {
    schema = moveBound(schema, "maximum", "exclusiveMaximum", log);
  }
  return schema;
}

/** `properties: [{name, type}]` or `[name]`, and the `[]` that PHP and Lua write for `{}`. */
function keyByName(schema: JsonSchema, list: readonly unknown[], log: RepairLog): JsonSchema {
  const entries = list.flatMap((item) => {
    const { name, ...property } = isObject(item) ? item : { name: item };
    return typeof name === "string" ? [[name, property] as const] : [];
  });
  const lost = entries.length < list.length ? ", less the entries with no name" : "";
  report(log, ["properties"], `must be an object, and was read as one${lost}.`);
  return { ...schema, properties: Object.fromEntries(entries) };
}

/** `required: true` on the property itself, as in draft 3 and OpenAPI's parameters. */
function hoistRequired(schema: JsonSchema, properties: JsonObject, log: RepairLog): JsonSchema {
  if (!Object.values(properties).some(hasRequiredFlag)) return schema;
  const required = new Set(repairValue("names", schema.required) as string[] | undefined);
  const entries = Object.entries(properties).map(([name, property]) => {
    if (!hasRequiredFlag(property)) return [name, property];
    const { required: flag, ...rest } = property;
    const isRequired = repairValue("flag", flag);
    if (isRequired) required.add(name);
    const outcome = isRequired ? "moved to the object's own list" : "left out";
    report(log, ["properties", name, "required"], `must be a list of names, and was ${outcome}.`);
    return [name, rest];
  });
  return {
    ...schema,
    properties: Object.fromEntries(entries),
    required: required.size > 0 ? [...required] : undefined,
  };
}

function hasRequiredFlag(property: unknown): property is JsonObject {
  if (!isObject(property) || property.required === undefined) return false;
  return repairValue("flag", property.required) !== undefined;
}

/** Draft 4's `minimum: 0, exclusiveMinimum: true`. */
function moveBound(schema: JsonSchema, bound: string, flag: string, log: RepairLog): JsonSchema {
  report(log, [flag], `must be a number since draft 6, and was merged with ${bound}.`);
  return schema[flag]
    ? { ...schema, [flag]: schema[bound], [bound]: undefined }
    : { ...schema, [flag]: undefined };
}

function report(log: RepairLog, steps: readonly string[], problem: string): void {
  log.path.push(...steps);
  log.report("schema/malformed", problem);
  log.path.length -= steps.length;
}
