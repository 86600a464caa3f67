import {
  type CallToolResult,
  type ContentBlock,
  isSpecType,
  Server,
  type Tool,
} from "@modelcontextprotocol/server";
import { type CallResult, type Gateway, isObject, resultText } from "@sc/core/lite";
import { describeBlock } from "../client/read-result.js";
import { IMPLEMENTATION } from "../implementation.js";

/** What a server needs of a gateway. */
export type ServedGateway = Pick<Gateway, "definitions" | "tools" | "invoke" | "onChange">;

export interface ServeOptions {
  /** Offer every tool under its exported name, in place of the gateway's three. */
  readonly flat?: boolean;
}

const READ_ONLY = new Set(["ext_search", "ext_skill"]);

/** An MCP server for one connection, or for one request, in whichever version of the protocol. */
export function createServer(gateway: ServedGateway, { flat }: ServeOptions): Server {
  const server = new Server(IMPLEMENTATION, { capabilities: { tools: { listChanged: true } } });

  // All on one page: nanobot 0.3 reads no other.
  server.setRequestHandler("tools/list", () => ({
    tools: (flat ? gateway.tools() : gateway.definitions).map((tool) => ({
      name: tool.exportedName,
      description: tool.description,
      inputSchema: tool.parameters as Tool["inputSchema"],
      ...(tool.annotations && { annotations: tool.annotations }),
      ...(READ_ONLY.has(tool.exportedName) && { annotations: { readOnlyHint: true } }),
    })),
  }));

  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    const result = await gateway.invoke(params.name, params.arguments, { signal: mcpReq.signal });
    return server.projectCallToolResult(toolResult(result), undefined);
  });
  return server;
}

/** Tells a connected client of each change, until the connection ends. */
export function announceChanges(server: Server, gateway: ServedGateway): Server {
  // A client that has gone has no need to know.
  server.onclose = gateway.onChange(() => server.sendToolListChanged().catch(() => {}));
  return server;
}

function toolResult(result: CallResult): CallToolResult {
  const { ok, structuredContent } = result;
  return {
    content: contentOf(result),
    ...(structuredContent !== undefined && { structuredContent }),
    ...(!ok && { isError: true }),
  };
}

/** There is always a text, since many clients show a model nothing else. */
function contentOf(result: CallResult): ContentBlock[] {
  const blocks = (result.content ?? []).filter(isObject).map((block): ContentBlock => {
    return isSpecType.ContentBlock(block) ? block : { type: "text", text: describeBlock(block) };
  });
  const others = blocks.filter((block) => block.type !== "text");
  const isWhole = result.ok && !result.truncated && others.length < blocks.length;
  return isWhole ? blocks : [{ type: "text", text: resultText(result) }, ...others];
}
