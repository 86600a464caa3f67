import type { CallContext, CallResult } from "./call.js";
import type { JsonObject, JsonSchema } from "./json.js";

/** How a tool came to be known. */
export type ToolOrigin =
  | "declared"
  | "argparse"
  | "commander"
  | "click"
  | "shell"
  | "argv"
  | "http"
  | "usage"
  | "instructions"
  | "mcp"
  | "manual";

/** What every tool has, whatever its source. */
export interface ToolDefinition {
  /** The raw name, unique within its plugin. */
  readonly name: string;
  readonly description: string;
  /** The JSON Schema of its arguments; always of type `object`. */
  readonly parameters: JsonSchema;
  readonly capabilities: readonly string[];
  readonly origin: ToolOrigin;
}

/** A tool written down in a sidecar, in frontmatter or in a tool file. */
export interface DeclaredTool extends Omit<ToolDefinition, "origin"> {
  /** The argument vector that runs it, with `{baseDir}` and `{argument}` placeholders. */
  readonly run?: readonly string[];
}

/** Where a tool is found in a registry. */
export interface ToolAddress {
  /** `skill:<id>`, `mcp:<server>`, `manual`, or a `Plugin`'s name. */
  readonly plugin: string;
  /** The raw name. */
  readonly tool: string;
}

/** A plugin that brings its own tools and calls them itself, such as an MCP server. */
export interface ToolSource {
  readonly plugin: string;
  readonly description: string;
  readonly tools: readonly ToolDefinition[];
  /** Gets validated arguments. It keeps to the context's limits, and a failure is a result. */
  call(tool: string, args: JsonObject, context: CallContext): Promise<CallResult>;
  /** Ends its connections and processes. */
  close?(): Promise<void>;
}
