import { callFailure, didYouMean, type ToolSource } from "@sc/core/lite";
import type { ServerLink } from "./client/server-link.js";
import { isOffered } from "./settings/is-offered.js";
import type { LockedServer } from "./settings/lock.js";
import { type McpOptions, resolveOptions } from "./settings/options.js";
import type { ServerSettings } from "./settings/server-settings.js";

/**
 * A server as the plugin `mcp:<name>`, with the tools of its lock entry. Nothing is started, and
 * the SDK is not loaded, before the first call.
 */
export function mcpSource(
  name: string,
  settings: ServerSettings,
  locked: LockedServer,
  options: McpOptions = {},
): ToolSource {
  const offered = locked.tools.filter((tool) => isOffered(tool.name, settings));
  const tools = new Map(offered.map((tool) => [tool.name, tool]));
  let link: Promise<ServerLink> | undefined;

  return {
    plugin: `mcp:${name}`,
    description: settings.description || locked.description || `The MCP server ${name}.`,
    tools: offered.map((tool) => ({
      name: tool.name,
      description: tool.description,
      parameters: tool.inputSchema,
      capabilities: [],
      origin: "mcp",
      ...(tool.annotations && { annotations: tool.annotations }),
    })),
    async call(toolName, args, context) {
      const tool = tools.get(toolName);
      if (!tool) {
        const message = `The MCP server "${name}" has no tool "${toolName}".`;
        return callFailure("mcp/unknown-tool", message + didYouMean(toolName, tools.keys()));
      }
      link ??= import("./client/server-link.js").then(
        ({ ServerLink }) => new ServerLink(name, settings, resolveOptions(options)),
      );
      return (await link).call(tool, args, context);
    },
    async close() {
      await (await link)?.close();
    },
  };
}
