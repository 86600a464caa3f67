import type { Diagnosed, Diagnostic } from "../diagnostic.js";
import { isObject } from "../json.js";

/** The version of the exporter contract that this package implements. */
export const CONTRACT = 1;

const SEVERITIES: readonly unknown[] = ["error", "warning", "info"];

/** Why `candidate` is not an exporter, as a sentence. Undefined if it is one. */
export function findExporterFault(candidate: unknown): string | undefined {
  if (!isObject(candidate)) return "An exporter must be an object: the package's default export.";
  const { contract, format, render, files } = candidate;
  if (contract !== CONTRACT) return `\`contract\` must be the number ${CONTRACT}.`;
  if (typeof format !== "string" || !format) return "`format` must be a name.";
  if (typeof render !== "function") return "`render` must be a function.";
  if (files && typeof files !== "function") return "`files` must be a function, or absent.";
  return undefined;
}

/** Whether `result` has the shape that `render` and `files` must return. */
export function isDiagnosed(result: unknown): result is Diagnosed<unknown> {
  return (
    isObject(result) && Array.isArray(result.diagnostics) && result.diagnostics.every(isDiagnostic)
  );
}

function isDiagnostic(value: unknown): value is Diagnostic {
  return (
    isObject(value) &&
    SEVERITIES.includes(value.severity) &&
    typeof value.code === "string" &&
    typeof value.message === "string"
  );
}
