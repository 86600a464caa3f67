import {
  type Diagnostic,
  isObject,
  type MissingRequirement,
  pluginName,
  ScError,
  type SkillDefinition,
} from "@sc/core/lite";
import { cacheFolder } from "@sc/core/system";
import type { FolderChange, SyncSources } from "@sc/sync";
import { BUILT_IN, builtInName } from "../exporters/built-in.js";
import { resolveExporter } from "../exporters/resolve-exporter.js";
import { isDisabled } from "../settings/config.js";
import { type ProjectState, typedPath } from "../settings/project-state.js";
import { configuredSources, loadSkills, sourcePath } from "../skills/load-skills.js";
import type { SettingsPlan } from "./host-config.js";
import { hostCatalog, sourceOptions } from "./host-layout.js";
import { runSync } from "./run-sync.js";

export interface HostSyncOptions {
  /** The host's workspace or repository. */
  readonly to: string;
  /** Gives the plan, and changes nothing. */
  readonly dryRun?: boolean;
  /** Leaves out the skills whose declared requirements this machine does not meet. */
  readonly available?: boolean;
  /** Replaces or removes files that were edited, or that sync did not write. */
  readonly force?: boolean;
  /** Also removes the skills that were synced before and are left out now. */
  readonly prune?: boolean;
  /** The words with which written files start `sc`. By default, `["sc"]`. */
  readonly launcher?: readonly string[];
  /** The host's settings file, to be changed too. */
  readonly hostConfig?: string;
}

/** What a sync did, or would do. */
export interface HostSync {
  readonly host: string;
  readonly root: string;
  /** Whether anything differed. */
  readonly drift: boolean;
  readonly folders: readonly (FolderChange & { readonly missing: readonly MissingRequirement[] })[];
  readonly settings?: SettingsPlan;
  readonly notes: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

export async function syncHost(
  project: ProjectState,
  host: string,
  options: HostSyncOptions,
): Promise<HostSync> {
  const { environment } = project;
  const { force, prune, dryRun, launcher = ["sc"] } = options;
  const to = toPath("--to", options.to, project);
  const hostConfig =
    options.hostConfig === undefined
      ? undefined
      : toPath("--host-config", options.hostConfig, project);
  const exporter = await resolveExporter(host, project);

  const found = await loadSkills(project);
  const skills = found.skills.filter(({ available }) => available || !options.available);
  const catalog = await hostCatalog(host, { ...found, skills }, project);
  const { root, drift, folders, settings, notes, ...outcome } = await runSync({
    exporter,
    isBuiltIn: BUILT_IN.has(builtInName(host)),
    catalog: catalog.value,
    place: {
      to,
      launcher,
      mergesSettings: hostConfig !== undefined,
      ...sourceOptions(project),
    },
    hostConfig,
    options: {
      to,
      dryRun,
      force,
      prune,
      sources: syncSources(skills, project),
      home: environment.home,
      cacheDir: cacheFolder(environment),
      onProgress: project.progress("Writing skills"),
    },
  });

  const missing = new Map(skills.map((skill) => [pluginName("skill", skill.id), skill.missing]));
  const listed = folders.map((folder) => ({
    ...folder,
    missing: missing.get(folder.plugin) ?? [],
  }));
  const diagnostics = [...outcome.diagnostics, ...catalog.diagnostics];
  return { host: exporter.format, root, drift, folders: listed, settings, notes, diagnostics };
}

function toPath(flag: string, path: string, { environment }: ProjectState): string {
  // An unset shell variable gives an empty word, which must not mean the working directory.
  if (path === "") throw new ScError("usage/invalid-option", `${flag} takes a path.`);
  return typedPath(path, environment);
}

function syncSources(skills: readonly SkillDefinition[], project: ProjectState): SyncSources {
  const { config, configFile } = project;
  const servers = Object.entries(config.mcpServers).filter(
    ([, entry]) => !(isObject(entry) && entry.disabled),
  );
  const plugins = [
    ...servers.map(([name]) => pluginName("mcp", name)),
    ...(config.tools.length > 0 ? ["manual"] : []),
  ];
  return {
    skills,
    roots: configuredSources(project).map(sourcePath),
    config: { file: configFile, plugins },
    isDisabled: (plugin) => isDisabled(config, plugin),
  };
}
