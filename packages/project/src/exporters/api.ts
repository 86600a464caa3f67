import type { ReadState } from "../settings/project-state.js";
import type { Format } from "./list-formats.js";

export type { Format };

export interface ExportersApi {
  /** The exporters at hand. None is imported. */
  formats(): Promise<Format[]>;
}

export function exportersApi(read: ReadState): ExportersApi {
  return {
    formats: async () => (await import("./list-formats.js")).listFormats(read({ create: true })),
  };
}
