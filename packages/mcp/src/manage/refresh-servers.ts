import { compareText, type Diagnostic, expectArgument } from "@sc/core/lite";
import { refuseSelfReference } from "../self-reference.js";
import { resolveOptions } from "../settings/options.js";
import { readSettings } from "../settings/server-settings.js";
import { listTools, mapServers } from "./list-tools.js";
import { putServer } from "./put-server.js";
import { removeServers } from "./remove-servers.js";
import {
  type ConnectOptions,
  diagnosticOf,
  expectState,
  failed,
  type McpState,
  type McpUpdate,
  requireServer,
  type ServerChange,
} from "./state.js";

/**
 * Lists the tools of the named servers anew; with no names, of all that are not disabled, and drops
 * the lock entries of those that are gone. A server that fails keeps the tools that it had.
 */
export async function refreshServers(
  before: McpState,
  names: readonly string[] = [],
  options: ConnectOptions = {},
): Promise<McpUpdate> {
  expectState(before);
  expectArgument("names", names, "an array");
  const isAll = names.length === 0;
  const chosen = isAll
    ? Object.keys(before.servers).sort(compareText)
    : [...new Set(names.map((name) => requireServer(before.servers, name)))];

  const outcomes = await mapServers(chosen, async (name) => {
    try {
      const settings = readSettings(name, before.servers[name]);
      if (isAll && settings.disabled) return undefined;
      refuseSelfReference(name, settings, resolveOptions(options));
      return { name, ...(await listTools(name, settings, options)) };
    } catch (error) {
      return { name, value: undefined, diagnostics: [diagnosticOf(error)] };
    }
  });

  const gone = Object.keys(before.lock).filter((name) => !Object.hasOwn(before.servers, name));
  const pruned = removeServers(before, isAll ? gone : []);
  let { state } = pruned;
  const changes: ServerChange[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const { name, value, diagnostics: found } of outcomes.filter((o) => o !== undefined)) {
    const put = value && putServer(state, name, state.servers[name], value);
    state = put?.state ?? state;
    changes.push(put?.change ?? failed(name));
    diagnostics.push(...found);
  }
  return { state, changes: [...changes, ...pruned.changes], diagnostics };
}
