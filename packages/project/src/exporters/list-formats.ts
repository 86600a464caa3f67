import { compareText } from "@sc/core/lite";
import type { ProjectState } from "../settings/project-state.js";
import { BUILT_IN } from "./built-in.js";
import { installedExporters } from "./installed.js";

/** An exporter that `export` and `sync` can find by its format. */
export interface Format {
  readonly format: string;
  readonly package: string;
  /** Where the package is; null for a built-in one. */
  readonly path: string | null;
}

export function listFormats(project: ProjectState): Format[] {
  const builtIn = [...BUILT_IN.keys()].map((format) => {
    return { format, package: `@sc/export-${format}`, path: null };
  });
  const installed = installedExporters(project)
    .filter(({ format }) => !BUILT_IN.has(format))
    .sort((a, b) => compareText(a.format, b.format));
  return [...builtIn, ...installed];
}
