import type * as z from "zod";
import type { Diagnostic } from "../diagnostic.js";
import { expectArgument } from "../expect-argument.js";
import { Checker } from "./checker.js";
import type { Schema } from "./keywords.js";
import { repairSchema } from "./repair-schema.js";
import { ZodBuilder } from "./zod-builder.js";

export interface JsonSchemaToZodOptions {
  /** Called for each malformed part. The message starts with a JSON Pointer into the schema. */
  readonly onDiagnostic?: (diagnostic: Diagnostic) => void;
}

const sources = new WeakMap<object, Schema>();

/**
 * The Zod type that takes what `schema` takes, under the draft that its `$schema` names, else
 * 2020-12. A malformed part is repaired or left out, and never throws. `format` is not enforced.
 */
export function jsonSchemaToZod(schema: unknown, options: JsonSchemaToZodOptions = {}): z.ZodType {
  expectArgument("options", options, "an object");
  const { onDiagnostic } = options;
  const { value, diagnostics } = repairSchema(schema);
  for (const diagnostic of diagnostics) onDiagnostic?.(diagnostic);
  const type = new ZodBuilder(new Checker(value)).root();
  sources.set(type, value);
  return type;
}

/** The schema that `type` was made from, which says more than Zod can write back. */
export function sourceOf(type: object): Schema | undefined {
  return sources.get(type);
}
