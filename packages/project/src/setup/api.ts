import type { ReadState } from "../settings/project-state.js";

export type SetupApi = object;

export function setupApi(_read: ReadState): SetupApi {
  return {};
}
