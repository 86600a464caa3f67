import { isDeepStrictEqual } from "node:util";
import { compareText, isObject, type JsonObject } from "@sc/core/lite";
import type { McpState } from "@sc/mcp";
import { updateFile } from "../files/update-file.js";
import type { ProjectState } from "../settings/project-state.js";

/**
 * Writes the entries that differ between two states, and so keeps whatever another process wrote
 * while the servers were being asked. The lock goes first: an entry there that nothing uses is harmless.
 */
export async function saveServers(project: ProjectState, before: McpState, after: McpState) {
  if (!isDeepStrictEqual(before.lock, after.lock)) {
    await updateFile(project.lockFile, ({ value }) => {
      const entries = withChanges(value.servers, before.lock, after.lock);
      return { servers: Object.fromEntries(entries.sort(([a], [b]) => compareText(a, b))) };
    });
  }
  if (!isDeepStrictEqual(before.servers, after.servers)) {
    await updateFile(project.configFile, ({ value }) => ({
      mcpServers: Object.fromEntries(withChanges(value.mcpServers, before.servers, after.servers)),
    }));
  }
}

function withChanges(current: unknown, before: JsonObject, after: JsonObject) {
  const entries = new Map(Object.entries(isObject(current) ? current : {}));
  for (const name of Object.keys(before)) {
    if (!Object.hasOwn(after, name)) entries.delete(name);
  }
  for (const [name, entry] of Object.entries(after)) {
    if (!isDeepStrictEqual(entry, before[name])) entries.set(name, entry);
  }
  return [...entries];
}
