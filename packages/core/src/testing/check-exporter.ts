import { isAbsolute, resolve } from "node:path";
import { inspect, isDeepStrictEqual } from "node:util";
import { findExporterFault, isDiagnosed } from "../contract/exporter-faults.js";
import { findLayoutFaults, isLayout } from "../contract/layout-faults.js";
import type { Diagnosed, Diagnostic } from "../diagnostic.js";
import type { Catalog, CatalogTool, Exporter } from "../exporter.js";
import { messageOf, ScError } from "../sc-error.js";
import { sampleCatalog } from "./sample-catalog.js";

type Call = (catalog: Catalog) => unknown;

const EMPTY: Catalog = { tools: [], skills: [] };
const IN_FULL = { depth: null, maxArrayLength: null, maxStringLength: null };

/**
 * Lists the ways in which `candidate` breaks the exporter contract. It renders once for
 * each tool, so a catalog of your own should be small.
 */
export function checkExporter(
  candidate: unknown,
  catalog: Catalog = sampleCatalog(),
): Diagnostic[] {
  const breach = findExporterFault(candidate);
  if (breach) return [{ severity: "error", code: "conformance/bad-contract", message: breach }];
  const exporter = candidate as Exporter;
  const checks = [checkRender, checkFiles];
  return checks.flatMap((check) => {
    try {
      return check(exporter, catalog);
    } catch (error) {
      if (ScError.is(error)) return error.diagnostic;
      throw error;
    }
  });
}

function checkRender(exporter: Exporter, catalog: Catalog): Diagnostic[] {
  const render: Call = (given) => exporter.render(given);
  const { value, diagnostics } = callPurely("render", render, catalog);
  if (!isJson(value)) {
    const hint = "Return a string, or plain objects and lists with no Map, Date or function.";
    throw new ScError("conformance/not-json", "render's value does not survive JSON.", { hint });
  }
  // A format may spell a name in any way, so a tool counts as present if changing it changes the
  // output.
  const isPresent = (tool: CatalogTool) => {
    const changed = { ...tool, name: `${tool.name}x`, exportedName: `${tool.exportedName}x` };
    const tools = catalog.tools.map((other) => (other === tool ? changed : other));
    return !isDeepStrictEqual(value, call("render", render, { ...catalog, tools }).value);
  };
  const isReported = ({ exportedName }: CatalogTool) =>
    diagnostics.some(({ message }) => message.split(/[^\w-]+/).includes(exportedName));
  return catalog.tools
    .filter((tool) => !isReported(tool) && !isPresent(tool))
    .map(({ exportedName }) => ({
      severity: "error",
      code: "conformance/tool-missing",
      message: `${exportedName} is neither in render's value nor reported as dropped.`,
      hint: "Write it, or return a diagnostic whose message has its exportedName.",
    }));
}

function checkFiles(exporter: Exporter, catalog: Catalog): Diagnostic[] {
  if (!exporter.files) return [];
  const options = freeze({ to: resolve("/sample/host"), launcher: ["sc"] });
  const { value } = callPurely("files", (given) => exporter.files?.(given, options), catalog);
  // Windows has the strictest rules for paths, so this covers the other systems too.
  const faults = Array.from(findLayoutFaults(value, true), ({ message }) => message);
  for (const file of isLayout(value) ? value.folders.flatMap(({ files }) => files) : []) {
    if ("content" in file || isAbsolute(file.copyFrom)) continue;
    faults.push(`The copyFrom of "${file.path}" must be an absolute path.`);
  }
  return faults.map((message) => ({
    severity: "error",
    code: "conformance/bad-layout",
    message,
  }));
}

function callPurely(name: string, run: Call, catalog: Catalog): Diagnosed<unknown> {
  const copy = structuredClone(catalog);
  const first = call(name, run, copy);
  if (!isDeepStrictEqual(copy, structuredClone(catalog))) {
    const hint = "Copy before you sort or edit, as with toSorted() and structuredClone().";
    throw new ScError("conformance/changes-catalog", `${name} changes the catalog.`, { hint });
  }
  // Compared as text, because an exporter may return the same object twice, and a layout holds
  // functions.
  const before = inspect(first, IN_FULL);
  call(name, run, freeze(EMPTY));
  if (before !== inspect(call(name, run, freeze(structuredClone(catalog))), IN_FULL)) {
    const hint = "Use no clock, no random numbers, and nothing kept from an earlier call.";
    const message = `${name} gives two results for one catalog.`;
    throw new ScError("conformance/not-deterministic", message, { hint });
  }
  return first;
}

function call(name: string, run: Call, catalog: Catalog): Diagnosed<unknown> {
  let result: unknown;
  try {
    result = run(catalog);
  } catch (cause) {
    const kind =
      catalog.tools.length === 0 ? "an empty" : Object.isFrozen(catalog) ? "a frozen" : "the";
    const message = `${name} throws on ${kind} catalog: ${messageOf(cause)}`;
    throw new ScError("conformance/throws", message, { cause });
  }
  if (isDiagnosed(result)) return { value: result.value, diagnostics: result.diagnostics };
  const message = `${name} must return {value, diagnostics}, and not in a promise.`;
  const hint = "Each diagnostic has a severity (error, warning or info), a code and a message.";
  throw new ScError("conformance/bad-result", message, { hint });
}

/** An undefined field is allowed: it is left out, which is what its author means. */
function isJson(value: unknown, parents: readonly unknown[] = []): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object") return typeof value === "string" || typeof value === "boolean";
  if (value === null) return true;
  if (parents.includes(value)) return false;
  const isInside = (item: unknown) => isJson(item, [...parents, value]);
  if (Array.isArray(value)) return Array.from(value).every(isInside);
  const isPlain = Object.prototype.toString.call(value) === "[object Object]";
  return isPlain && Object.values(value).every((item) => item === undefined || isInside(item));
}

function freeze<Value>(value: Value): Value {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const item of Object.values(Object.freeze(value))) freeze(item);
  return value;
}
