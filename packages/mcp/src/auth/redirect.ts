import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { ScError } from "@sc/core/lite";

const DEFAULT_URI = "http://127.0.0.1:0/callback";
const PAGES = {
  200: "sc has the answer. You can close this page and return to the terminal.\n",
  400: "This is not the answer that sc is waiting for.\n",
};

/** The address on this machine to which the browser is sent back. */
export interface Redirect {
  readonly uri: string;
  close(): void;
}

/** Listens on loopback. `accept` gets each request's query, and says whether it was the awaited one. */
export async function listenForRedirect(
  accept: (query: URLSearchParams) => boolean,
  registeredUri?: string,
): Promise<Redirect> {
  const given = registeredUri ?? DEFAULT_URI;
  if (!/^http:\/\/(localhost|127\.0\.0\.1)(:\d+)?(\/|$)/.test(given) || !URL.canParse(given)) {
    const message = '"oauth.redirectUri" must start with http://localhost or http://127.0.0.1.';
    throw new ScError("mcp/invalid-settings", message);
  }
  const url = new URL(given);
  const listener = createServer((request, response) => {
    const status = accept(queryOf(request.url ?? "")) ? 200 : 400;
    response.writeHead(status, { "content-type": "text/plain", connection: "close" });
    response.end(PAGES[status]);
  });
  try {
    await once(listener.listen(Number(url.port || 80), "127.0.0.1"), "listening");
  } catch (cause) {
    const message = `sc can't listen at ${url.host} (${(cause as NodeJS.ErrnoException).code}).`;
    throw new ScError("mcp/cannot-listen", message, { cause });
  }
  url.port = String((listener.address() as AddressInfo).port);
  return {
    uri: registeredUri ?? url.href,
    close() {
      listener.close();
      listener.closeAllConnections();
    },
  };
}

/** The query of an address, as a browser requested it or a person pasted it. */
export function queryOf(address: string): URLSearchParams {
  return new URLSearchParams(/\?([^#\s"']*)/.exec(address)?.[1]);
}
