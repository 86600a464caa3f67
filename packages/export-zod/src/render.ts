import {
  type Catalog,
  type CatalogProvider,
  type CatalogTool,
  type Diagnosed,
  type Diagnostic,
  describeRenames,
  expectArgument,
  flattenSchema,
  repairParameters,
} from "@sc/core/lite";
import { jsonSchemaToZod } from "json-schema-to-zod";
import { allowList } from "./allow-list.js";
import { claimIdentifier } from "./claim-identifier.js";

const HEADER = '// Written by `sc export --format zod`.\nimport { z } from "zod";\n';

export function render(catalog: Catalog): Diagnosed<string> {
  const taken = new Set<string>();
  const tools = catalog.tools.map((tool) =>
    declare(tool, claimIdentifier(tool.exportedName, taken)),
  );
  const index = `export const schemas = {\n${tools.map((tool) => tool.entry).join("")}};\n`;
  return {
    value: [HEADER, ...tools.map((tool) => tool.code), index].join("\n"),
    diagnostics: [...describeRenames(catalog), ...tools.flatMap((tool) => tool.diagnostics)],
  };
}

/** The text of the module. `registry.export(zod)` gives the diagnostics too. */
export function exportForZod(registry: CatalogProvider): string {
  expectArgument("registry", registry, { catalog: "a function" });
  return render(registry.catalog()).value;
}

function declare({ exportedName, description, parameters }: CatalogTool, stem: string) {
  const repaired = repairParameters(parameters);
  const flat = flattenSchema(repaired.value);
  const lost = new Set(flat.lost);
  const expression = jsonSchemaToZod(allowList({ ...flat.schema, description }, lost));
  const schema = `${stem}Schema`;
  const type = `${stem.charAt(0).toUpperCase()}${stem.slice(1)}Args`;
  const key = exportedName === "__proto__" ? '["__proto__"]' : JSON.stringify(exportedName);
  const diagnostics = repaired.diagnostics.map(
    (repair): Diagnostic => ({ ...repair, message: `${exportedName}: ${repair.message}` }),
  );
  if (lost.size > 0) {
    diagnostics.push({
      severity: "warning",
      code: "zod/keywords-lost",
      message: `${exportedName}: ${schema} does not keep all of ${[...lost].join(", ")}.`,
      hint: "jsonSchemaToZod from @sc/core makes an exact type at run time.",
    });
  }
  return {
    code: `export const ${schema} = ${expression};\nexport type ${type} = z.infer<typeof ${schema}>;\n`,
    entry: `  ${key}: ${schema},\n`,
    diagnostics,
  };
}
