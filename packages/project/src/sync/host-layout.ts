import { existsSync } from "node:fs";
import {
  type Catalog,
  type Diagnosed,
  type Exporter,
  type FilesOptions,
  type HostLayout,
  isObject,
  ScError,
} from "@sc/core/lite";
import { BUILT_IN, builtInName } from "../exporters/built-in.js";
import type { ProjectState } from "../settings/project-state.js";
import {
  type ProjectSkills,
  skillSources,
  sourcePath,
  usesDefaultRoots,
} from "../skills/load-skills.js";

/** The catalog for an exporter's `files`. Ours need no skill's tools, so no script is read for them. */
export async function hostCatalog(
  host: string,
  found: ProjectSkills,
  project: ProjectState,
): Promise<Diagnosed<Catalog>> {
  const { tools, mcpServers } = project.config;
  const { skills, diagnostics } = found;
  const isOurs = BUILT_IN.has(builtInName(host));
  if (isOurs && tools.length + Object.keys(mcpServers).length === 0) {
    return { value: { skills, tools: [] }, diagnostics };
  }
  const { fillRegistry } = await import("../registry/build-registry.js");
  const filled = await fillRegistry(isOurs ? { ...found, skills: [] } : found, project, {
    infer: !isOurs,
  });
  return {
    value: { skills, tools: filled.registry.catalog().tools },
    diagnostics: filled.diagnostics,
  };
}

/** How a written file leads `sc` back to the project's skills, from any working directory. */
export function sourceOptions(project: ProjectState): Pick<FilesOptions, "config" | "dirs"> {
  // The gateway is how a host reaches the skills that are not synced, so --dir does not narrow it.
  const isFromConfig = !usesDefaultRoots({ ...project, dirs: [] });
  return {
    config: existsSync(project.configFile) ? project.configFile : undefined,
    dirs: isFromConfig ? undefined : skillSources(project).map(sourcePath),
  };
}

/** An exporter's layout, checked, since a third party's may be anything. */
export function describeLayout(
  exporter: Exporter,
  catalog: Catalog,
  options: FilesOptions,
): Diagnosed<HostLayout> {
  if (exporter.files === undefined) {
    throw new ScError(
      "exporter/no-files",
      `The exporter ${exporter.format} describes no folders.`,
      {
        hint: `It makes a list of tools: sc export --format ${exporter.format}`,
      },
    );
  }
  const result = exporter.files(catalog, options);
  if (isLayout(result.value)) return result;
  const shape = "{ root, folders: [{ name, plugin, files: [{ path, content or copyFrom }] }] }";
  throw new ScError("exporter/failed", `The exporter ${exporter.format} must give ${shape}.`, {
    hint: "Nothing was written.",
  });
}

function isLayout(value: unknown): boolean {
  const isFile = (file: unknown) =>
    isObject(file) && typeof ("content" in file ? file.content : file.copyFrom) === "string";
  const isFolder = (folder: unknown) =>
    isObject(folder) &&
    typeof folder.plugin === "string" &&
    Array.isArray(folder.files) &&
    folder.files.every(isFile);
  return isObject(value) && Array.isArray(value.folders) && value.folders.every(isFolder);
}
