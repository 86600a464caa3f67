import { parseExactJson } from "@sc/core/exact-json";
import { isObject, type JsonSchema } from "@sc/core/lite";

/** Turns each number that is given for a string into its digits. The rest is left to validation. */
export function numbersAsText(schema: JsonSchema, args: unknown): unknown {
  try {
    return convert(schema, typeof args === "string" ? parseExactJson(args) : args);
  } catch {
    // Validation says why the text is not JSON.
    return args;
  }
}

function convert(schema: unknown, value: unknown): unknown {
  if (!isObject(schema)) return value;
  const { type, items, properties } = schema;
  if (Array.isArray(value)) return value.map((item) => convert(items, item));
  if (isObject(value) && isObject(properties)) {
    const entries = Object.entries(value);
    return Object.fromEntries(
      entries.map(([name, item]) => [name, convert(properties[name], item)]),
    );
  }
  return type === "string" && isExactNumber(value) ? String(value) : value;
}

/** A number past 2^53 may have lost digits on its way here. */
function isExactNumber(value: unknown): boolean {
  if (typeof value === "bigint") return true;
  return typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}
