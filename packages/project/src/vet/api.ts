import type { ReadState } from "../settings/project-state.js";

export type VetApi = object;

export function vetApi(_read: ReadState): VetApi {
  return {};
}
