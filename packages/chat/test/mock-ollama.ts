import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** Text to say, calls to make, or a function that gives either or writes the response itself. */
export type Scripted = string | object[] | ((request, response: ServerResponse) => unknown);

export function call(name: string, args: unknown = {}) {
  return { function: { name, arguments: args } };
}

export function refuse(status: number, error: string) {
  return (_request, response: ServerResponse) => {
    response.writeHead(status, { "content-type": "application/json" });
    response.end(JSON.stringify({ error }));
  };
}

/** One line of a streamed reply. */
export function line(message: object, rest = {}): string {
  const part = { message: { role: "assistant", content: "", ...message }, done: false, ...rest };
  return `${JSON.stringify(part)}\n`;
}

/**
 * An Ollama on loopback that gives `replies` in order, and repeats the last. Like the real one, it
 * refuses a prompt that is larger than `num_ctx`, or than its own `window`, which it lists once the
 * model is loaded. `requests` holds the chat requests that it took.
 */
export async function mockOllama(
  replies: Scripted[],
  {
    bytesPerToken = 4,
    window = 4096,
    hasPs = true,
    show = { capabilities: ["completion", "tools"] } as unknown,
  } = {},
) {
  const [requests, refused] = [[], []];
  let loaded = [];
  const server = createServer(async (incoming, response) => {
    if (incoming.url === "/api/ps") {
      return response.writeHead(hasPs ? 200 : 404).end(JSON.stringify({ models: loaded }));
    }
    const request = await json(incoming);
    if (incoming.url === "/api/show") {
      return typeof show === "function"
        ? show(request, response)
        : response.end(JSON.stringify(show));
    }
    const size = request.options?.num_ctx ?? window;
    loaded = [{ name: `${request.model}:latest`, context_length: size }];
    if (incoming.url === "/api/generate") return response.end(line({}, { done: true }));
    const bytes = Buffer.byteLength(JSON.stringify([request.messages, request.tools]));
    const tokens = Math.ceil(bytes / bytesPerToken);
    if (tokens > size) {
      refused.push(request);
      return refuse(400, "the input length exceeds the context length")(request, response);
    }
    const scripted = replies[Math.min(requests.push(request), replies.length) - 1];
    const reply = typeof scripted === "function" ? scripted(request, response) : scripted;
    if (Array.isArray(reply)) response.write(line({ tool_calls: reply }));
    else if (typeof reply !== "string") return;
    else for (const content of reply.split(/(?<= )/)) response.write(line({ content }));
    response.end(line({}, { done: true, done_reason: "stop", prompt_eval_count: tokens }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    return new Promise<void>((resolve) => server.close(() => resolve()));
  };
  onTestFinished(close);
  return { host: `127.0.0.1:${server.address().port}`, requests, refused, close };
}
