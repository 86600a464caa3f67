import { existsSync } from "node:fs";
import { ScError } from "@sc/core/lite";
import { resolveExporter } from "../exporters/resolve-exporter.js";
import type { ProjectState } from "../settings/project-state.js";
import { loadSkills, type ProjectSkills } from "../skills/load-skills.js";
import { filesOptions } from "./files-options.js";
import { selectSkills, withoutTarget } from "./select-skills.js";
import { syncSelection } from "./sync-selection.js";
import { saveTarget } from "./targets.js";
import type { HostSync, HostSyncOptions } from "./types.js";

interface Circumstances {
  /** Whether the options come from `targets`. */
  readonly isSaved?: boolean;
  /** The project's skills, if the caller has loaded them. */
  readonly found?: ProjectSkills;
}

export async function syncHost(
  project: ProjectState,
  host: string,
  options: HostSyncOptions,
  circumstances: Circumstances = {},
): Promise<HostSync> {
  if (options.undo && options.save) {
    throw new ScError("usage/invalid-option", "--undo can't be used with --save.");
  }
  const exporter = await resolveExporter(host, project);
  const place = filesOptions(exporter, options, project);
  if (options.undo) {
    return (await import("./undo-host.js")).undoHost(exporter, place, project, options.dryRun);
  }
  const sources = withoutTarget(project, exporter, place);
  const found = (sources === project && circumstances.found) || (await loadSkills(sources));
  const selection = await selectSkills(sources, found, options, circumstances.isSaved ?? false);
  const result = await syncSelection(sources, { exporter, place, found, selection }, options);
  if (options.dryRun) return result;

  const notes = [...result.notes];
  if (options.save) {
    const isNew = await saveTarget(project, { ...options, host, dirs: project.dirs });
    if (isNew) notes.push("The target is saved. From now on, `sc sync` alone syncs it.");
  } else if (options.exec && !existsSync(project.configFile)) {
    const { updateFile } = await import("../files/update-file.js");
    await updateFile(project.configFile, () => ({ version: 1 }));
    notes.push(`${project.configFile} was created: the commands look there for a skill's grant.`);
  }
  return { ...result, notes };
}
