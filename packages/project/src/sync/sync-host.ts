import { existsSync } from "node:fs";
import {
  type Catalog,
  type Exporter,
  type FilesOptions,
  pluginKind,
  pluginName,
  ScError,
} from "@sc/core/lite";
import { cacheFolder, stampFile } from "@sc/core/system";
import type { SyncSources } from "@sc/sync";
import { resolveExporter } from "../exporters/resolve-exporter.js";
import { isDisabled } from "../settings/config.js";
import type { ProjectState } from "../settings/project-state.js";
import {
  configuredSources,
  loadSkills,
  type ProjectSkills,
  sourcePath,
} from "../skills/load-skills.js";
import { withoutUsedFiles } from "../skills/used-files.js";
import { filesOptions, toPath } from "./files-options.js";
import { hostCatalog } from "./host-layout.js";
import { IdleRun } from "./idle-run.js";
import { runSync } from "./run-sync.js";
import { otherPlugins, type Selection, selectSkills, withoutTarget } from "./select-skills.js";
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
  const result = await syncSelection(sources, exporter, place, found, selection, options);
  if (options.dryRun) return result;

  const notes = [...result.notes];
  if (options.save) {
    const to = toPath("--to", options.to, project);
    const isNew = await saveTarget(project, { ...options, host, to, dirs: project.dirs });
    if (isNew) notes.push("The target is saved. From now on, `sc sync` alone syncs it.");
  } else if (options.exec && !existsSync(project.configFile)) {
    const { updateFile } = await import("../files/update-file.js");
    await updateFile(project.configFile, () => ({ version: 1 }));
    notes.push(`${project.configFile} was created: the commands look there for a skill's grant.`);
  }
  return { ...result, notes };
}

async function syncSelection(
  project: ProjectState,
  exporter: Exporter,
  given: FilesOptions,
  found: ProjectSkills,
  selection: Selection,
  options: HostSyncOptions,
): Promise<HostSync> {
  const { environment } = project;
  const { dryRun, force, prune, vetted } = options;
  const hostConfig =
    options.hostConfig === undefined
      ? undefined
      : toPath("--host-config", options.hostConfig, project);
  const place = { ...given, plugins: selection.plugins?.length ? selection.plugins : undefined };
  const clean = withoutUsedFiles(selection.skills, environment, options.exec ?? false);
  const catalog = await hostCatalog(exporter, { ...found, skills: clean.value }, project);
  const tools = catalog.value.tools.filter(
    ({ plugin }) => pluginKind(plugin) === "skill" || (selection.plugins?.includes(plugin) ?? true),
  );
  const sources = syncSources(project, selection);

  const settings = [project.source.text, stampFile(project.lockFile), environment.home, vetted];
  const inputs = { to: place.to, skills: clean.value, rest: [place, tools, sources, settings] };
  const idleRun = hostConfig === undefined ? IdleRun.of(exporter, inputs, environment) : undefined;

  async function run() {
    // Vetting reads every file, so it comes after the check for an idle run.
    const screened = { value: clean.value, diagnostics: [] };
    const skills = screened.value;
    const passed = new Set(skills.map(({ path }) => path));
    const blocked = clean.value.filter(({ path }) => !passed.has(path));
    const isBlocked = (plugin: string) =>
      blocked.some(({ id }) => pluginName("skill", id) === plugin);
    const value: Catalog = { skills, tools: tools.filter(({ plugin }) => !isBlocked(plugin)) };
    return runSync({
      exporter,
      catalog: { value, diagnostics: screened.diagnostics },
      place,
      hostConfig,
      environment,
      idleRun,
      options: {
        to: place.to,
        dryRun,
        force,
        prune,
        // A blocked skill is among these, so a copy that was synced earlier is removed.
        sources: { ...sources, skills: clean.value },
        home: environment.home,
        cacheDir: cacheFolder(environment),
        onProgress: project.progress("Writing skills"),
      },
    });
  }
  const outcome = idleRun?.recall() ?? (await run());

  // Under `sc exec`, the keys that this shell lacks may well be stored.
  const missing = new Map(
    options.exec ? [] : clean.value.map((skill) => [pluginName("skill", skill.id), skill.missing]),
  );
  return {
    host: exporter.format,
    ...outcome,
    folders: outcome.folders.map((folder) => ({
      ...folder,
      missing: missing.get(folder.plugin) ?? [],
    })),
    diagnostics: [selection, clean, outcome, catalog].flatMap(({ diagnostics }) => diagnostics),
  };
}

function syncSources(project: ProjectState, { leftOut }: Selection): SyncSources {
  return {
    leftOut,
    roots: configuredSources(project).map(sourcePath),
    config: { file: project.configFile, plugins: otherPlugins(project) },
    isDisabled: (plugin) => isDisabled(project.config, plugin),
  };
}
