import { stringifyExactJson } from "@sc/core/exact-json";
import { expectArgument } from "@sc/core/lite";
import type { ProjectState } from "../settings/project-state.js";
import type { ExportOptions } from "./render-export.js";
import { type ExportText, StoredExport } from "./stored-export.js";

/** An exporter's result. */
export interface Exported extends ExportText {
  /** A string is a whole file. Any other value is meant as JSON, which `text` then holds. */
  readonly value: unknown;
}

export async function exportTools(
  project: ProjectState,
  format: string,
  options: ExportOptions = {},
): Promise<Exported> {
  expectArgument("format", format, "a string");
  const stored = StoredExport.of(project, format, options);
  const recalled = stored?.recall();
  if (recalled) {
    return {
      ...recalled,
      get value() {
        return recalled.isJson ? JSON.parse(recalled.text) : recalled.text;
      },
    };
  }

  const { renderExport } = await import("./render-export.js");
  const { value, catalog, diagnostics } = await renderExport(project, format, options);
  const isJson = typeof value !== "string";
  const text = isJson ? `${stringifyExactJson(value, 2)}\n` : value;
  const exported = { text, isJson, tools: catalog.tools.length, diagnostics };
  stored?.remember(exported, catalog.skills);
  return { ...exported, value };
}
