import {
  type CatalogTool,
  type Diagnosed,
  type Diagnostic,
  expectArgument,
  flattenSchema,
  isObject,
  type JsonSchema,
  repairParameters,
} from "@sc/core/lite";
import type { OllamaTool } from "./ollama-tool.js";
import { type Changes, rewriteProperty } from "./rewrite-property.js";
import { describeForms, distinct, withNotes } from "./wording.js";

/** A tool as Ollama takes it, with at most one diagnostic for all that had to change. */
export function toOllamaTool(tool: CatalogTool): Diagnosed<OllamaTool> {
  expectArgument("tool", tool, "an object");
  const repaired = repairParameters(tool.parameters);
  const flat = flattenSchema(repaired.value);
  const changes: Changes = { restated: new Set(), lost: new Set(flat.lost) };
  const root = rewriteProperty(asRoot(flat.schema, changes), changes);
  const { properties = {}, required } = root;
  // Ollama drops the root's description, so what it says joins the tool's.
  const isNews = root.description && !tool.description.includes(root.description);
  const description = isNews ? `${tool.description} ${root.description}`.trim() : tool.description;
  return {
    value: {
      type: "function",
      function: {
        name: tool.exportedName,
        description,
        parameters: required
          ? { type: "object", properties, required }
          : { type: "object", properties },
      },
    },
    diagnostics: describeChanges(tool.exportedName, changes, repaired.diagnostics),
  };
}

/**
 * Leaves out the rules on the arguments as a whole, because Ollama's root schema can't hold them.
 */
function asRoot(schema: JsonSchema, changes: Changes): JsonSchema {
  const root = withoutUnion(schema, changes);
  if (root.const === undefined && !root.enum && root.not === undefined) return root;
  const misfits = ["const", "enum", "not"].filter((keyword) => keyword in root);
  for (const keyword of misfits) changes.lost.add(keyword);
  return Object.fromEntries(Object.entries(root).filter(([key]) => !misfits.includes(key)));
}

/** Ollama drops a union at the root, so the fields of all its forms are offered side by side. */
function withoutUnion(schema: JsonSchema, changes: Changes): JsonSchema {
  if (!schema.anyOf && !schema.oneOf) return schema;
  const { anyOf, oneOf, ...rest } = schema;
  const own = (schema.properties ?? {}) as JsonSchema;
  const variants = new Map<string, unknown[]>();
  const required = new Set(schema.required as string[] | undefined);
  const sentences = [schema.description];
  for (const [keyword, union] of Object.entries({ anyOf, oneOf })) {
    if (!Array.isArray(union)) continue;
    const forms = union.filter(isObject).map((form) => withoutUnion(form, changes));
    for (const [name, field] of forms.flatMap((form) => Object.entries(form.properties ?? {}))) {
      if (isObject(own[name]) && Object.hasOwn(own, name)) continue;
      if (!variants.has(name)) variants.set(name, []);
      variants.get(name)?.push(field);
    }
    const needs = forms.map((form) => new Set(form.required as string[] | undefined));
    for (const name of needs[0] ?? []) if (needs.every((set) => set.has(name))) required.add(name);
    if (needs.some((set) => set.size > 0))
      sentences.push(withNotes("", [describeForms(forms, keyword)]));
    changes.restated.add(keyword);
  }
  const added = Array.from(variants, ([name, fields]) => {
    const kinds = distinct(fields);
    return [name, kinds.length === 1 ? kinds[0] : { anyOf: kinds }];
  });
  return {
    ...rest,
    description: sentences.filter(Boolean).join(" "),
    properties: { ...own, ...Object.fromEntries(added) },
    required: [...required],
  };
}

function describeChanges(
  name: string,
  { restated, lost }: Changes,
  repairs: readonly Diagnostic[],
): Diagnostic[] {
  if (repairs.length + lost.size + restated.size === 0) return [];
  const facts = [
    repairs.length > 0 && `its schema was repaired (${repairs[0]?.message.replace(/\.$/, "")})`,
    lost.size > 0 && `a model won't see all of ${[...lost].join(", ")}`,
    restated.size > 0 && `descriptions now state ${[...restated].join(", ")}`,
  ].filter(Boolean);

  const message = `${name}: ${facts.join("; ")}.`;
  if (lost.size > 0) {
    const hint = "Say it in the tool's description. sc still checks each call against it.";
    return [{ severity: "warning", code: "ollama/keywords-lost", message, hint }];
  }
  return repairs.length > 0
    ? [{ severity: "warning", code: "ollama/schema-repaired", message }]
    : [{ severity: "info", code: "ollama/keywords-restated", message }];
}
