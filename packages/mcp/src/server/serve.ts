import { expectArgument } from "@sc/core/lite";
import type { ServedGateway } from "./create-server.js";
import type { HttpOptions } from "./http-server.js";
import type { StdioOptions } from "./stdio-server.js";

/** A gateway being served. Closing it cancels the calls under way; the registry is the caller's. */
export interface RunningServer {
  /** Settles once the server has been closed, or its one client has gone. */
  readonly closed: Promise<void>;
  close(): Promise<void>;
}

export interface RunningHttpServer extends RunningServer {
  /** The endpoint, with the port that was really taken. */
  readonly url: string;
}

/** Serves a gateway to the one client at the other end of two streams. */
export async function serveStdio(
  gateway: ServedGateway,
  options: StdioOptions,
): Promise<RunningServer> {
  expectArgument("gateway.invoke", gateway?.invoke, "a function");
  expectArgument("options.input", options?.input, "an object");
  expectArgument("options.output", options.output, "an object");
  return (await import("./stdio-server.js")).startStdioServer(gateway, options);
}

/** Serves a gateway over Streamable HTTP. */
export async function serveHttp(
  gateway: ServedGateway,
  options: HttpOptions,
): Promise<RunningHttpServer> {
  expectArgument("gateway.invoke", gateway?.invoke, "a function");
  expectArgument("options", options, "an object");
  return (await import("./http-server.js")).startHttpServer(gateway, options);
}
