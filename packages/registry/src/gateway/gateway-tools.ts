import type { CatalogTool, JsonObject } from "@sc/core/lite";

const plugin = { type: "string", description: 'A plugin from ext_search, such as "skill:tea".' };

/** The three tools that reach a whole catalog. They are the same whatever it holds. */
export const GATEWAY_TOOLS: readonly CatalogTool[] = [
  gatewayTool(
    "ext_call",
    "Run a tool of a plugin. Read the plugin's page with ext_skill first to learn its tools and their parameters.",
    ["plugin", "tool"],
    {
      plugin,
      tool: { type: "string", description: "The tool's name, as on the plugin's page." },
      args: {
        type: "object",
        description:
          'The tool\'s parameters by name. A skill\'s command also takes {"command": "<its arguments>"}.',
      },
      stdin: { type: "string", description: "Text for a script that reads its input." },
      background: {
        type: "boolean",
        description:
          'For a server or long work. Gives a job; the plugin "jobs" has list, output and stop.',
      },
    },
  ),
  gatewayTool(
    "ext_search",
    "Find skills and tools for a task. Start here. Gives each match's plugin, tool and description.",
    ["query"],
    {
      query: { type: "string", description: "A few keywords for the task." },
      limit: { type: "integer", minimum: 1, description: "How many matches. 5 by default." },
    },
  ),
  gatewayTool(
    "ext_skill",
    "Read a plugin's page: its instructions, its tools and their parameters.",
    ["plugin"],
    {
      plugin,
      file: {
        type: "string",
        description:
          "A skill's file, or a server's resource URI or prompt, to read instead of the page.",
      },
    },
  ),
];

function gatewayTool(
  name: string,
  description: string,
  required: string[],
  properties: JsonObject,
): CatalogTool {
  return {
    name,
    exportedName: name,
    plugin: "gateway",
    skill: "gateway",
    description,
    parameters: { type: "object", properties, required, additionalProperties: false },
    capabilities: [],
    origin: "manual",
  };
}
