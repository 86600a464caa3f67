// Follows `Host` and `ConnectableHost` in envconfig/config.go of Ollama 0.24.0.
import { isIP } from "node:net";
import { expectArgument } from "@sc/core/lite";
import { invalidHost } from "../failures.js";

const DEFAULT_PORTS: Readonly<Record<string, string>> = { http: "80", https: "443" };
const OLLAMA_PORT = "11434";
const LAST_PORT = 65_535;
/** The variable also tells the server where to listen, and Windows can't connect to "any address". */
const LOOPBACK: Readonly<Record<string, string>> = { "0.0.0.0": "127.0.0.1", "[::]": "[::1]" };

/**
 * The URL of an Ollama server, ending in a slash: from `option`, or else from `variable`, the value
 * of `OLLAMA_HOST`. An invalid port in the variable means the default port, as it does to Ollama.
 * In `option` it is an error.
 */
export function ollamaAddress(option: string | undefined, variable = ""): URL {
  expectArgument("host", option ?? variable, "a string");
  const text = (option ?? variable).replace(/^[\s"']+|(?<![\s"'])[\s"']+$/g, "");
  const [, scheme, rest = ""] = /^(?:(.*?):\/\/)?(.*)$/s.exec(expandCloud(text)) ?? [];
  const defaultPort = scheme === undefined ? OLLAMA_PORT : DEFAULT_PORTS[scheme.toLowerCase()];
  if (typeof defaultPort !== "string") throw invalidHost();

  const [, login = "", authority = "", path = ""] = /^([^/]*@)?([^/]*)(.*)$/s.exec(rest) ?? [];
  const [host, given = defaultPort] = splitPort(authority);
  const isValid = /^\d+$/.test(given) && Number(given) <= LAST_PORT;
  if (!isValid && option !== undefined) throw invalidHost();

  const port = isValid ? given : defaultPort;
  const href = `${scheme ?? "http"}://${login}${host || "127.0.0.1"}:${port}${path}`;
  if (!URL.canParse(href)) throw invalidHost();
  const url = new URL(href);
  if (Object.hasOwn(LOOPBACK, url.hostname)) url.hostname = LOOPBACK[url.hostname] as string;
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}

function expandCloud(text: string): string {
  return text === "ollama.com" ? "https://ollama.com" : text;
}

/** An IPv6 address has a port only if it is in brackets. */
function splitPort(authority: string): [host: string, port?: string] {
  if (isIP(authority) === 6) return [`[${authority}]`];
  const colon = authority.lastIndexOf(":");
  if (colon <= authority.lastIndexOf("]")) return [authority];
  return [authority.slice(0, colon), authority.slice(colon + 1)];
}
