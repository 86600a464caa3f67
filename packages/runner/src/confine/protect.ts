// Keeps code, settings and hooks unchanged inside the folders that a script may write.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isInside, listCode } from "@sc/core/system";
import type { ConfinedPlan } from "../launch/plan.js";
import { mergePaths } from "./merge-paths.js";
import type { MountTable } from "./mount-table.js";
import { repositoryPaths } from "./repositories.js";
import { type Link, parentsOf, type Tracer } from "./trace-path.js";

/** What a mount can't protect, because it can only cover a file or folder that exists. */
export interface Unmountable {
  /** Paths that must not be created. */
  readonly absent: readonly string[];
  /** Links that must not be replaced. */
  readonly links: readonly Link[];
  /** Protected files. One loses its mount if another program replaces it. */
  readonly files: readonly string[];
  /** The skill's real folder and the code in it, to which nothing may be added. */
  readonly skill: { readonly folder: string; readonly code: readonly string[] };
}

const QUICK_MOUNTS = 48;
const MAX_MOUNTS = 512;

/** Makes all that is protected read-only in `table`. */
export function protect(plan: ConfinedPlan, table: MountTable, trace: Tracer): Unmountable {
  const { protect: named, write, home, programFolders } = plan.confinement;
  const folder = trace(plan.source.baseDir).real;
  const isWritable = (path: string) => table.accessAt(path) === "write";
  const roots = table.mounts.map(({ path }) => path).filter(isWritable);
  const holdsRoot = (path: string) => roots.some((root) => isInside(root, path));

  const code = listCode(folder).map(({ path }) => join(folder, path));
  const programs = [...programFolders, ...(plan.packages ?? []), ...ownInstallation()]
    .concat(plan.source.skill?.pluginRoot ?? [])
    .filter((path) => trace(path).kind !== "absent" && !isWorkedIn(trace(path).real));
  const settings = [...named, ...repositoryPaths(roots, write, home)].map(trace);
  const traces = [...settings, ...[...code, ...programs].map(trace)];

  function isWorkedIn(path: string): boolean {
    return isInside(trace(plan.confinement.workingFolder).real, path);
  }

  // A link among the code that leads to a folder such as `..` does not make that folder code.
  const existing = new Set([
    ...settings.filter(({ kind }) => kind !== "absent").map(({ real }) => real),
    ...code.filter((path) => trace(path).real === path),
    ...programs.map((path) => trace(path).real),
    ...code
      .map(trace)
      .filter(({ kind, real }) => kind !== "absent" && !holdsRoot(real))
      .map(({ real }) => real),
  ]);
  existing.delete(folder);
  const files = settings.filter(({ kind, real }) => kind === "file" && isWritable(real));

  // No grant and no working directory opens a part of something protected. The skill's own data
  // stays writable even if the skill lies inside another.
  for (const root of roots) {
    const cover = parentsOf(root).find((parent) => existing.has(parent));
    const isOwnData = isInside(root, folder) && !(cover && isInside(cover, folder));
    if (cover && !isOwnData) table.set({ path: root, access: "read" });
  }
  const exposed = [...existing].filter(isWritable);
  const few = mergePaths(
    exposed,
    QUICK_MOUNTS,
    (path) => isWritable(path) && !roots.includes(path),
  );
  for (const path of mergePaths(few, MAX_MOUNTS, isWritable).sort()) {
    if (isWritable(path)) table.set({ path, access: "read" });
  }

  const isOpen = (path: string) => table.mountAt(path).access === "write";
  return {
    absent: settings
      .filter(({ kind, real }) => kind === "absent" && isOpen(real))
      .map(({ real }) => real),
    links: traces.flatMap(({ links }) => links).filter(({ path }) => isWritable(path)),
    files: files.map(({ real }) => real),
    skill: { folder, code },
  };
}

/** Where sc is a dependency of the project, its code lies in the working directory. */
function ownInstallation(): string[] {
  // A bundle in CommonJS has no `import.meta.url`.
  const file = import.meta.url ? fileURLToPath(import.meta.url) : "";
  return /^.*?\/node_modules(?=\/)/.exec(file) ?? [];
}
