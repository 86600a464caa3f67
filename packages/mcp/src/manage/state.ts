import {
  type Diagnostic,
  didYouMean,
  expectArgument,
  type JsonObject,
  ScError,
  shortName,
} from "@sc/core/lite";
import type { LockedServer } from "../settings/lock.js";
import type { McpOptions } from "../settings/options.js";

/** A project's servers, as its two files hold them. Every entry is checked before it is used. */
export interface McpState {
  /** `mcpServers` of `sc.json`: `ServerSettings` by name. */
  readonly servers: JsonObject;
  /** `servers` of `sc.lock.json`: a `LockedServer` by name. */
  readonly lock: JsonObject;
}

/** What happened to one server. */
export interface ServerChange {
  readonly server: string;
  /** `failed` leaves the server as it was. */
  readonly status: "added" | "changed" | "unchanged" | "removed" | "failed";
  /** The names of the tools that came, changed and went. */
  readonly added: readonly string[];
  readonly changed: readonly string[];
  readonly removed: readonly string[];
}

/** The outcome of an operation, for the caller to save. */
export interface McpUpdate {
  readonly state: McpState;
  readonly changes: readonly ServerChange[];
  readonly diagnostics: readonly Diagnostic[];
  /** The imported servers that were saved although they failed to list their tools. */
  readonly unreached?: readonly string[];
}

/** For the operations that ask servers for their tools. */
export interface ConnectOptions extends McpOptions {
  /** For each server to start and list its tools; 60 s by default. */
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
}

export function expectState(state: McpState): void {
  expectArgument("state.servers", state?.servers, "an object");
  expectArgument("state.lock", state.lock, "an object");
}

/** A server may be named `constructor`. */
export function entryOf(record: JsonObject, name: string): unknown {
  return Object.hasOwn(record, name) ? record[name] : undefined;
}

/** `record`, with `name` set, or removed if `value` is undefined. */
export function withEntry(record: JsonObject, name: string, value: unknown): JsonObject {
  const entries = Object.entries({ ...record, [name]: value });
  return Object.fromEntries(entries.filter(([, entry]) => entry !== undefined));
}

/** The server that a name, or a plugin's name, stands for. Throws if there is none. */
export function requireServer(servers: JsonObject, given: string): string {
  expectArgument("name", given, "a string");
  const name = Object.hasOwn(servers, given) ? given : shortName(given, "mcp");
  if (Object.hasOwn(servers, name)) return name;
  const names = Object.keys(servers);
  throw new ScError(
    "mcp/unknown-server",
    `There is no MCP server "${name}".${didYouMean(name, names)}`,
    { hint: names.length > 0 ? `There are: ${names.join(", ")}.` : "Add one with `sc mcp add`." },
  );
}

export function compareTools(before: LockedServer | undefined, after: LockedServer | undefined) {
  const [old, now] = [toolTexts(before), toolTexts(after)];
  return {
    added: [...now.keys()].filter((name) => !old.has(name)),
    changed: [...now.keys()].filter((name) => old.has(name) && old.get(name) !== now.get(name)),
    removed: [...old.keys()].filter((name) => !now.has(name)),
  };
}

function toolTexts(locked: LockedServer | undefined): Map<string, string> {
  return new Map(locked?.tools.map((tool) => [tool.name, JSON.stringify(tool)]));
}

export function failed(server: string): ServerChange {
  return { server, status: "failed", added: [], changed: [], removed: [] };
}

/** The diagnostic of one server's failure. Anything else stops the whole operation. */
export function diagnosticOf(error: unknown): Diagnostic {
  if (ScError.is(error) && error.code !== "call/cancelled") return error.diagnostic;
  throw error;
}
