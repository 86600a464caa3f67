import {
  compareText,
  type Diagnosed,
  type Diagnostic,
  isObject,
  type JsonObject,
  type JsonSchema,
  repairParameters,
  type ToolAnnotations,
} from "@sc/core/lite";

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
  /** Sorted by name. */
  readonly tools: readonly LockedTool[];
}

/** A server's or a lock's list of tools, well-formed. A bad tool costs only itself. */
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
  return {
    fingerprint: isText(entry.fingerprint) ? entry.fingerprint : "",
    description: isText(entry.description) ? entry.description : "",
    tools: readTools(server, entry.tools).value,
  };
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value !== "";
}
