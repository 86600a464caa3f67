import { randomUUID } from "node:crypto";
import {
  type Server,
  WebStandardStreamableHTTPServerTransport as SessionTransport,
} from "@modelcontextprotocol/server";

/** Many clients never end their session. Past this many, the least recently used is closed. */
const MAX_SESSIONS = 1000;

/** Clients of 2025 can hear of changes, and cancel calls, only within a session. */
export class HttpSessions {
  /** The most recently used is last. */
  readonly #transports = new Map<string, SessionTransport>();

  /** Answers an `initialize` request with a new session of `server`. */
  async open(server: Server, request: Request): Promise<Response> {
    const transport: SessionTransport = new SessionTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void this.#transports.set(id, transport),
    });
    transport.onclose = () => this.#transports.delete(transport.sessionId ?? "");
    await server.connect(transport);
    const response = await transport.handleRequest(request);
    if (transport.sessionId === undefined) await transport.close();
    if (this.#transports.size > MAX_SESSIONS) await this.#transports.values().next().value?.close();
    return response;
  }

  async answer(id: string, request: Request, parsedBody: unknown): Promise<Response> {
    const transport = this.#transports.get(id);
    if (!transport) {
      const error = { code: -32_001, message: "There is no such session. Start a new one." };
      return Response.json({ jsonrpc: "2.0", error, id: null }, { status: 404 });
    }
    this.#transports.delete(id);
    this.#transports.set(id, transport);
    return transport.handleRequest(request, { parsedBody });
  }

  async close(): Promise<void> {
    await Promise.all([...this.#transports.values()].map((transport) => transport.close()));
  }
}
