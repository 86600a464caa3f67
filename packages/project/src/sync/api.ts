import type { ReadState } from "../settings/project-state.js";
import type { SettingsPlan } from "./host-config.js";
import type { HostSync, HostSyncOptions } from "./sync-host.js";

export type { FolderChange } from "@sc/sync";
export type { HostSync, HostSyncOptions, SettingsPlan };

export interface SyncApi {
  /** Writes the project's skills as folders in the format that a host expects. */
  sync(host: string, options: HostSyncOptions): Promise<HostSync>;
}

export function syncApi(read: ReadState): SyncApi {
  return { sync: async (...args) => (await import("./sync-host.js")).syncHost(read(), ...args) };
}
