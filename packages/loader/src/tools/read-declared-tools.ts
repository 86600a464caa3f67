import {
  type DeclaredTool,
  type Diagnosed,
  type Diagnostic,
  isObject,
  type JsonObject,
  repairParameters,
} from "@sc/core/lite";
import { type Report, reportTo } from "../report.js";
import { asText, asTexts } from "../values.js";
import { toSchema } from "./parameters.js";

/**
 * The tools in `value`: one tool, a list of tools or names, a map by name, or any of those under
 * `tools`. Diagnostics name `file`. A faulty tool costs only itself.
 */
export function readDeclaredTools(value: unknown, file: string): Diagnosed<DeclaredTool[]> {
  const diagnostics: Diagnostic[] = [];
  const report = reportTo(diagnostics, file);
  const tools = new Map<string, DeclaredTool>();
  for (const [index, item] of listItems(value).entries()) {
    const tool = readTool(item, index, report);
    if (tool === undefined) continue;
    if (!tools.has(tool.name)) tools.set(tool.name, tool);
    else {
      const message = `The tool "${tool.name}" is declared more than once; the first was kept.`;
      report({ code: "loader/duplicate-tool", message, hint: "Rename or remove the other." });
    }
  }
  return { value: [...tools.values()], diagnostics };
}

function listItems(value: unknown): readonly unknown[] {
  if (value === undefined || value === null) return [];
  if (Array.isArray(value)) return value;
  if (typeof value === "string") return asTexts(value);
  if (!isObject(value)) return [value];
  if (Array.isArray(value.tools) || (isObject(value.tools) && !isOneTool(value.tools))) {
    return listItems(value.tools);
  }
  if (isOneTool(value)) return [value];
  return Object.entries(value).map(([name, item]) => {
    if (isObject(item)) return { name, ...item };
    return typeof item === "string" || item === null ? { name, description: item } : item;
  });
}

/** Whether a value is one tool and not a map of tools. It also recognises a tool with no name. */
function isOneTool({ name, description, run, type }: JsonObject): boolean {
  return (
    typeof name === "string" ||
    typeof description === "string" ||
    Array.isArray(run) ||
    type === "function"
  );
}

function readTool(item: unknown, index: number, report: Report): DeclaredTool | undefined {
  const outer = isObject(item) ? item : { name: typeof item === "string" ? item : undefined };
  // OpenAI and Ollama wrap a tool in `{type: "function", function}`.
  const fields: JsonObject = isObject(outer.function) ? { ...outer, ...outer.function } : outer;
  const name = asText(fields.name);
  if (name === undefined) {
    report({
      severity: "error",
      code: "loader/invalid-tool",
      message: `Tool ${index + 1} has no name, and was left out.`,
      hint: 'A tool is a name, or an object with a "name".',
    });
    return undefined;
  }
  const run = readRun(fields.run, name, report);
  const schema = toSchema(fields.parameters ?? fields.inputSchema ?? fields.input_schema);
  const parameters = repairParameters(schema);
  for (const repair of parameters.diagnostics) {
    report({ ...repair, message: `In the tool "${name}": ${repair.message}` });
  }
  return {
    name,
    description: asText(fields.description) ?? "",
    parameters: parameters.value,
    capabilities: [...new Set([...asTexts(fields.capability), ...asTexts(fields.capabilities)])],
    ...(run && { run }),
  };
}

function readRun(run: unknown, name: string, report: Report): string[] | undefined {
  if (run === undefined || run === null) return undefined;
  const isWord = (word: unknown) => typeof word === "string" || typeof word === "number";
  if (Array.isArray(run) && asText(run[0]) && run.every(isWord)) return run.map(String);
  report({
    severity: "error",
    code: "loader/invalid-run",
    message: `The "run" of the tool "${name}" is not a list of words, so the tool can't be called.`,
    hint: 'No shell reads it: write it as ["python3", "{baseDir}/brew.py"].',
  });
  return undefined;
}
