// Requests to Ollama's API. Its client library (0.6.4) rounds long integers, misreads OLLAMA_HOST
// and drops `signin_url`. And `fetch` gives up after five minutes, which a CPU can spend on a prompt.
import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { parseExactJson, stringifyExactJson } from "@sc/core/exact-json";
import { isObject, type JsonObject } from "@sc/core/lite";
import { noServer, notOllama, unauthorized } from "../failures.js";

export interface Server {
  /** It ends with a slash. */
  readonly url: URL;
  /** `OLLAMA_API_KEY`. It is sent only to ollama.com. */
  readonly apiKey?: string;
}

export function isCloud({ url }: Server): boolean {
  return url.origin === "https://ollama.com";
}

/** An error that the server reported. One in the middle of a stream has the status 200. */
export class Refusal extends Error {
  readonly status: number;
  /** From the `Retry-After` header. */
  readonly retryAfterMs?: number;

  constructor(message: string, { statusCode = 0, headers }: IncomingMessage) {
    super(message);
    this.status = statusCode;
    this.retryAfterMs = Number(headers["retry-after"]) * 1000 || undefined;
  }
}

interface Request {
  /** What follows `/api/`. */
  readonly endpoint: string;
  /** Without a body, the request is a GET. */
  readonly body?: object;
  readonly signal?: AbortSignal;
}

/** Makes a request whose reply is one JSON object. */
export async function requestObject(server: Server, request: Request): Promise<JsonObject> {
  const response = await send(server, request);
  return expectObject(await text(response), response, server);
}

/** Makes a request whose reply has a JSON object on each line. */
export async function* requestLines(server: Server, request: Request): AsyncGenerator<JsonObject> {
  const response = await send(server, request);
  let rest = "";
  for await (const chunk of response.setEncoding("utf8")) {
    const lines = `${rest}${chunk}`.split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) if (line.trim()) yield expectObject(line, response, server);
  }
  if (parseObject(rest)) yield expectObject(rest, response, server);
}

/** Resolves to a response with the status 200, and throws for any other. */
async function send(server: Server, request: Request): Promise<IncomingMessage> {
  const response = await connect(server, request);
  const { statusCode: status = 0 } = response;
  if (status === 200) return response;
  const { error, signin_url: link } = parseObject(await text(response)) ?? {};
  if (status === 401) throw unauthorized(server.url.origin, typeof link === "string" ? link : "");
  if (typeof error === "string") throw new Refusal(error, response);
  // A proxy sends this with a page of its own while Ollama starts.
  if (status === 503) throw new Refusal("service unavailable", response);
  throw notOllama(server.url.origin, status);
}

async function connect(
  server: Server,
  { endpoint, body, signal }: Request,
): Promise<IncomingMessage> {
  const { url, apiKey } = server;
  const http = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
  const headers = {
    "content-type": "application/json",
    ...(apiKey && isCloud(server) && { authorization: `Bearer ${apiKey}` }),
  };
  // With no pool, a connection that the server closed while a tool ran is never used again.
  const options = { method: body ? "POST" : "GET", headers, signal, agent: false };
  const request = http.request(new URL(`api/${endpoint}`, url), options);
  try {
    const [response] = await once(request.end(stringifyExactJson(body)), "response");
    // From here on, the response reports the same errors.
    request.on("error", () => {});
    return response;
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw code === "ECONNRESET" ? cause : noServer(url.origin, cause);
  }
}

function expectObject(json: string, response: IncomingMessage, { url }: Server): JsonObject {
  const value = parseObject(json);
  if (!value) throw notOllama(url.origin, 200);
  if (typeof value.error === "string") throw new Refusal(value.error, response);
  return value;
}

/** The object that `json` holds, or nothing if it holds anything else. */
export function parseObject(json: string): JsonObject | undefined {
  try {
    const value = parseExactJson(json);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
