import type { Exporter } from "@sc/core/lite";
import type { ProjectState } from "../settings/project-state.js";
import { BUILT_IN, builtInName } from "./built-in.js";

/** The exporter that `--format` or `sync` names. No other is imported. */
export async function resolveExporter(format: string, project: ProjectState): Promise<Exporter> {
  const builtIn = BUILT_IN.get(builtInName(format));
  if (builtIn) return (await builtIn()).default;
  const { importExporter } = await import("./import-exporter.js");
  return importExporter(format, project);
}
