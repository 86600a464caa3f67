import * as z from "zod";
import { expectArgument } from "../expect-argument.js";
import { isObject } from "../json.js";
import { ScError } from "../sc-error.js";
import { flattenSchema } from "./flatten-schema.js";
import { sourceOf } from "./json-schema-to-zod.js";
import { listFields } from "./list-fields.js";
import { repairSchema } from "./repair-schema.js";

export interface MarkdownOptions {
  /** The language of the label. The rest uses JSON Schema's own words. */
  readonly lang?: "en" | "zh" | undefined;
}

const LABELS = {
  en: { parameters: "**Parameters:**", none: "none" },
  zh: { parameters: "**参数：**", none: "无" },
};

/** What a Zod 4 type takes as input, as a compact list for a model to read. */
export function zodSchemaToMarkdown(type: z.core.$ZodType, options: MarkdownOptions = {}): string {
  expectArgument("options", options, "an object");
  const { lang = "en" } = options;
  const schema = sourceOf(type) ?? repairSchema(toJsonSchema(type)).value;
  const lines = listFields(isObject(schema) ? flattenSchema(schema).schema : schema);
  const { parameters, none } = LABELS[lang];
  return lines.length > 0 ? [parameters, ...lines].join("\n") : `${parameters} ${none}`;
}

function toJsonSchema(type: z.core.$ZodType): unknown {
  if (!type?._zod) {
    const hint = "Pass a JSON Schema through jsonSchemaToZod first. Zod 3 is not supported.";
    throw new ScError("schema/not-zod", "zodSchemaToMarkdown takes a Zod 4 type.", { hint });
  }
  return z.toJSONSchema(type, {
    io: "input",
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      const { def } = zodSchema._zod;
      // Zod spells out each format as a pattern too, often hundreds of characters long.
      if (jsonSchema.format && def.type === "string") delete jsonSchema.pattern;
      if (/^(date|bigint|map|set)$/.test(def.type)) jsonSchema.format = def.type;
    },
  });
}
