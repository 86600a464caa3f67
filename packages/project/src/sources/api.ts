import type { ReadState } from "../settings/project-state.js";

export type SourcesApi = object;

export function sourcesApi(_read: ReadState): SourcesApi {
  return {};
}
