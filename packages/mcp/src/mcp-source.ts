import {
  callFailure,
  didYouMean,
  expectArgument,
  pluginName,
  type ToolSource,
} from "@sc/core/lite";
import type { RemoteServer } from "./client/remote-server.js";
import { ServerDocuments } from "./server-documents.js";
import { isOffered } from "./settings/is-offered.js";
import type { LockedServer } from "./settings/lock.js";
import { type McpOptions, resolveOptions } from "./settings/options.js";
import type { ServerSettings } from "./settings/server-settings.js";

/**
 * A server as the plugin `mcp:<name>`, with the tools, resources and prompts of its lock entry.
 * Nothing is started, and the SDK is not loaded, before the first call or read.
 */
export function mcpSource(
  name: string,
  settings: ServerSettings,
  locked: LockedServer,
  options: McpOptions = {},
): ToolSource {
  expectArgument("name", name, "a string");
  expectArgument("settings", settings, "an object");
  expectArgument("locked.tools", locked?.tools, "an array");
  const offered = locked.tools.filter((tool) => isOffered(tool.name, settings));
  const tools = new Map(offered.map((tool) => [tool.name, tool]));
  let remote: Promise<RemoteServer> | undefined;

  function reach(): Promise<RemoteServer> {
    remote ??= import("./client/remote-server.js").then(
      ({ RemoteServer }) => new RemoteServer(name, settings, resolveOptions(options)),
    );
    return remote;
  }
  const documents = new ServerDocuments(name, settings, locked, reach);

  return {
    plugin: pluginName("mcp", name),
    description: settings.description || locked.description || `The MCP server ${name}.`,
    instructions: locked.instructions,
    tools: offered.map((tool) => ({
      name: tool.name,
      description: tool.description,
      parameters: tool.inputSchema,
      capabilities: [],
      origin: "mcp",
      ...(tool.annotations && { annotations: tool.annotations }),
    })),
    documents,
    async call(toolName, args, context) {
      const tool = tools.get(toolName);
      if (!tool) {
        const message = `The MCP server "${name}" has no tool "${toolName}".`;
        return callFailure("mcp/unknown-tool", message + didYouMean(toolName, tools.keys()));
      }
      const result = await (await reach()).call(tool, args, context);
      documents.rememberLinks(result);
      return result;
    },
    read: (file, context) => documents.read(file, context),
    async close() {
      await (await remote)?.close();
    },
  };
}
