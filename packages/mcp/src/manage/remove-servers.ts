import { expectArgument } from "@sc/core/lite";
import { putServer } from "./put-server.js";
import { expectState, type McpState, type McpUpdate, requireServer } from "./state.js";

/** Forgets servers and their tools. Throws, and removes none, if one of them is unknown. */
export function removeServers(before: McpState, names: readonly string[]): McpUpdate {
  expectState(before);
  expectArgument("names", names, "an array");
  const known = { ...before.lock, ...before.servers };
  let state = before;
  const changes = [...new Set(names.map((name) => requireServer(known, name)))].map((name) => {
    const put = putServer(state, name, undefined, undefined);
    state = put.state;
    return put.change;
  });
  return { state, changes, diagnostics: [] };
}
