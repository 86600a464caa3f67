import type { ToolSource } from "@sc/core/lite";
import type { Entry } from "./entry.js";

/** A plugin that calls its own tools, such as an MCP server. */
export function sourceEntry(source: ToolSource): Entry {
  return {
    plugin: source.plugin,
    description: source.description,
    tools: source.tools.map((tool) => ({
      ...tool,
      run: async (args, { dryRun, signal, timeoutMs, maxOutputBytes }) =>
        dryRun
          ? { ok: true, output: (await import("@sc/core/exact-json")).stringifyExactJson(args) }
          : source.call(tool.name, args, { signal, timeoutMs, maxOutputBytes }),
    })),
    close: async () => source.close?.(),
  };
}
