import type { ReadState } from "../settings/project-state.js";

export type KeysApi = object;

export function keysApi(_read: ReadState): KeysApi {
  return {};
}
