import {
  type JSONRPCMessage,
  SSEClientTransport,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { messageFetch } from "./message-fetch.js";
import type { HttpTarget } from "./resolve-target.js";

/** The error code that a request gets when its stream ends with no answer. */
export const STREAM_ENDED = -32_099;
const END_SESSION_MS = 1000;

type SendOptions = Parameters<StreamableHTTPClientTransport["send"]>[1];

/**
 * The SDK (2.6) leaves a request waiting when its stream ends with no answer, keeps the stream of a
 * cancelled request open, and does not end its session on closing.
 */
export class HttpTransport extends StreamableHTTPClientTransport {
  readonly #streams = new Map<unknown, AbortController>();

  constructor(target: HttpTarget) {
    super(target.url, transportOptions(target));
  }

  override async send(message: JSONRPCMessage, options?: SendOptions): Promise<void> {
    if (!("method" in message) || options?.requestSignal) return super.send(message, options);
    if (!("id" in message)) {
      const cancelled = message.method === "notifications/cancelled" && message.params?.requestId;
      return super.send(message, options).finally(() => {
        this.#streams.get(cancelled)?.abort();
        this.#streams.delete(cancelled);
      });
    }

    const { id } = message;
    const stream = new AbortController();
    this.#streams.set(id, stream);
    const onRequestStreamEnd = () => {
      const error = { code: STREAM_ENDED, message: "its answer broke off" };
      if (this.#streams.has(id)) this.onmessage?.({ jsonrpc: "2.0", id, error });
    };
    try {
      await super.send(message, { ...options, requestSignal: stream.signal, onRequestStreamEnd });
    } catch (error) {
      this.#streams.delete(id);
      throw error;
    }
  }

  // The client calls the handler that it finds here before its own.
  override onmessage?: (message: JSONRPCMessage) => void = (message) => {
    if (!("method" in message)) this.#streams.delete(message.id);
  };

  override async close(): Promise<void> {
    const timer = setTimeout(() => super.close(), END_SESSION_MS);
    // The server may be gone, and will in any case forget the session in time.
    await this.terminateSession().catch(() => {});
    clearTimeout(timer);
    await super.close();
  }
}

/** The transport that came before Streamable HTTP, which many servers still speak. */
export function sseTransport(target: HttpTarget): SSEClientTransport {
  const transport = new SSEClientTransport(target.url, transportOptions(target));
  // A stream that is opened again belongs to a new session, which has had no handshake.
  transport.onerror = (error) => {
    if ("event" in error) transport.close();
  };
  return transport;
}

function transportOptions(target: HttpTarget) {
  const { headers, session } = target;
  return { requestInit: { headers }, fetch: messageFetch(target), authProvider: session };
}
