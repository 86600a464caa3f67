import {
  compareText,
  type Diagnosed,
  type Diagnostic,
  isObject,
  type JsonObject,
  type JsonSchema,
  type PromptInfo,
  type ResourceInfo,
  repairParameters,
  type ToolAnnotations,
} from "@sc/core/lite";
import { isText, readPrompts, readResources } from "./lock-documents.js";

/** A server may have any number of resources, and the lock keeps only the first. */
export const MOST_LOCKED_RESOURCES = 50;

/** A tool as its server listed it. */
export interface LockedTool {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: JsonSchema;
  readonly annotations?: ToolAnnotations;
}

/** What `sc.lock.json` remembers of one server, so that reading its tools starts nothing. */
export interface LockedServer {
  /** Stands for the settings with which the tools were listed. */
  readonly fingerprint: string;
  /** What the server says of itself; may be empty. */
  readonly description: string;
  /** What the server tells a model about using its tools. */
  readonly instructions?: string;
  /** Sorted by name. */
  readonly tools: readonly LockedTool[];
  /** Its first 50 resources and its first 50 templates, if it has any. */
  readonly resources?: readonly ResourceInfo[];
  readonly prompts?: readonly PromptInfo[];
}

/** The well-formed tools in a server's or a lock's list. A malformed one is skipped. */
export function readTools(server: string, listed: readonly unknown[]): Diagnosed<LockedTool[]> {
  const tools = new Map<string, LockedTool>();
  const diagnostics: Diagnostic[] = [];
  function drop(which: string): void {
    const message = `The MCP server "${server}" lists ${which}, which is left out.`;
    diagnostics.push({ severity: "warning", code: "mcp/invalid-tool", message });
  }

  for (const tool of listed) {
    if (!isObject(tool) || typeof tool.name !== "string" || !tool.name) {
      drop("a tool with no name");
    } else if (tools.has(tool.name)) {
      drop(`a second tool named "${tool.name}"`);
    } else {
      const { name, inputSchema } = tool;
      const repaired = repairParameters(inputSchema);
      const about = `The tool "${name}" of the MCP server "${server}"`;
      for (const found of repaired.diagnostics) {
        diagnostics.push({ ...found, message: `${about}: ${found.message}` });
      }
      if (repaired.diagnostics.length === 0 && !(isObject(inputSchema) && inputSchema.type)) {
        const message = `${about} gives its input no type, so it is taken as an object.`;
        diagnostics.push({ severity: "warning", code: "mcp/repaired-tool", message });
      }
      const description = [tool.description, tool.title].find(isText) ?? "";
      const annotations = readAnnotations(tool);
      const locked = { name, description, inputSchema: repaired.value };
      tools.set(name, annotations ? { ...locked, annotations } : locked);
    }
  }
  return { value: [...tools.values()].sort((a, b) => compareText(a.name, b.name)), diagnostics };
}

const HINTS = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"];

function readAnnotations(tool: JsonObject): ToolAnnotations | undefined {
  const given = isObject(tool.annotations) ? tool.annotations : {};
  const hints = HINTS.filter((hint) => typeof given[hint] === "boolean");
  const entries = hints.map((hint) => [hint, given[hint]]);
  const title = [given.title, tool.title].find(isText);
  if (title) entries.unshift(["title", title]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A lock's entry as it was read from a file, unless it is absent or damaged. */
export function readLockEntry(server: string, entry: unknown): LockedServer | undefined {
  if (!isObject(entry) || !Array.isArray(entry.tools)) return undefined;
  const [resources, prompts] = [readResources(entry.resources), readPrompts(entry.prompts)];
  return {
    fingerprint: isText(entry.fingerprint) ? entry.fingerprint : "",
    description: isText(entry.description) ? entry.description : "",
    ...(isText(entry.instructions) && { instructions: entry.instructions }),
    tools: readTools(server, entry.tools).value,
    ...(resources.length > 0 && { resources }),
    ...(prompts.length > 0 && { prompts }),
  };
}
