import { existsSync } from "node:fs";
import { join } from "node:path";
import { isObject, type JsonObject } from "@sc/core/lite";
import { asText, asTexts } from "../values.js";
import { findInstalledRoots } from "./installation.js";
import type { OpenClawSettings } from "./settings.js";

/** The folders that are searched when none is named, each list the strongest first. */
export interface Roots {
  /** Those of the working directory, then OpenClaw's. */
  readonly all: readonly string[];
  /** Those that OpenClaw itself searches. */
  readonly own: readonly string[];
  /** Those that come with OpenClaw. */
  readonly bundled: readonly string[];
}

/** The roots of OpenClaw 2026.9 for its default agent, in its order. */
export function findRoots(settings: OpenClawSettings): Roots {
  const { paths, environment } = settings;
  const agent = defaultAgent(settings);
  const workspace =
    settings.pathOf(agent.workspace) ??
    settings.pathOf(settings.get("agents", "defaults", "workspace")) ??
    paths.workspace;
  const agentDir =
    settings.pathOf(agent.agentDir) ??
    join(paths.stateDir, "agents", asText(agent.id)?.toLowerCase() ?? "main", "agent");
  const { bundled, plugins } = findInstalledRoots(settings);
  const extra = asTexts(settings.get("skills", "load", "extraDirs"));
  const own = [
    ...rootsOfWorkspace(workspace),
    ...(paths.isIsolated ? [] : [join(environment.home, ".agents", "skills")]),
    paths.managedSkills,
    ...[join(agentDir, "workshop-skills")].filter(existsSync),
    ...bundled,
    ...plugins,
    ...extra.flatMap((dir) => settings.pathOf(dir) ?? []).reverse(),
  ];
  // A root of the working directory that is also OpenClaw's keeps the place that OpenClaw gives it.
  const local = rootsOfWorkspace(environment.cwd).filter((root) => !own.includes(root));
  return { all: [...new Set([...local, ...own])], own: [...new Set(own)], bundled };
}

function rootsOfWorkspace(folder: string): string[] {
  return [join(folder, "skills"), join(folder, ".agents", "skills")];
}

/** The agent that is marked as the default, else the first. */
function defaultAgent(settings: OpenClawSettings): JsonObject {
  const entries = settings.get("agents", "entries");
  const listed = isObject(entries)
    ? Object.entries(entries).map(([id, entry]) => isObject(entry) && { ...entry, id })
    : [settings.get("agents", "list")].flat();
  const agents = listed.filter(isObject);
  return agents.find((agent) => agent.default === true) ?? agents[0] ?? {};
}
