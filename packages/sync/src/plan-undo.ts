import { readlinkSync } from "node:fs";
import { join } from "node:path";
import { compareText } from "@sc/core/lite";
import { type Backup, type FolderBackup, hashOf, type RunBackup, type Saved } from "./backup.js";
import { Destination, type Found } from "./destination.js";
import { readManifest } from "./manifest.js";
import type { Plan, PlannedFolder } from "./plan.js";
import type { Step } from "./plan-folder.js";
import { isStateFile } from "./state-files.js";

/** The steps that reverse a run. A path that is already as it was needs none, so an undo can resume. */
export function planUndo(run: RunBackup, root: string, backup: Backup): Plan {
  const manifest = readManifest(root);
  const folders = new Map<string, PlannedFolder>();
  for (const [name, record] of manifest) {
    const { plugin } = record;
    folders.set(name, { name, plugin, action: "unchanged", steps: [], record, diagnostics: [] });
  }
  for (const folder of run.folders) {
    const { name, plugin, isNew } = folder;
    const destination = new Destination(join(root, name));
    const steps = planSteps(folder, destination, backup);
    const action = actionOf(steps, folder.record !== undefined, destination);
    // As after any removal, a folder that still holds the user's files stays on record.
    const now = manifest.get(name);
    const isFolder = destination.find("")?.stats.isDirectory();
    const isLeft = isNew && isFolder && destination.list("").length > steps.length;
    const record = folder.record ?? (isLeft && now ? { ...now, files: {} } : undefined);
    folders.set(name, { name, plugin, action, steps, record, diagnostics: [] });
  }
  return { manifest, folders: [...folders.values()].sort((a, b) => compareText(a.name, b.name)) };
}

function actionOf(steps: readonly Step[], wasSynced: boolean, destination: Destination) {
  if (steps.length === 0) return "unchanged";
  if (steps.some(({ action }) => action === "conflict")) return "conflict";
  if (!wasSynced && steps.every(({ action }) => action === "remove")) return "remove";
  return destination.find("") ? "update" : "create";
}

function planSteps({ paths }: FolderBackup, destination: Destination, backup: Backup): Step[] {
  const steps: Step[] = [];
  const isFileAt = (path: string, found?: Found) => found?.at === path && found.stats.isFile();

  for (const { path, before, after } of paths) {
    const found = destination.find(path);
    if (before || !isFileAt(path, found)) continue;
    if (destination.match(path, after)) steps.push({ path, action: "remove", seen: found?.stats });
    else if (!isStateFile(destination.path, path)) steps.push({ path, action: "conflict" });
  }
  const removed = new Set(steps.flatMap(({ path, action }) => (action === "remove" ? [path] : [])));

  for (const { path, before, after } of paths) {
    if (!before) continue;
    const found = destination.find(path);
    const wanted = toWanted(before, backup);
    if (found === undefined || removed.has(found.at)) {
      steps.push({ path, action: "create", wanted });
    } else if (found.at === path && found.stats.isDirectory()) {
      const isVacated = !destination.holdsOthers(path, (inner) => removed.has(inner));
      steps.push(
        isVacated ? { path, action: "create", wanted, clear: path } : { path, action: "conflict" },
      );
    } else if (!isRestored(path, before, found, destination)) {
      const isOurs = isFileAt(path, found) && destination.match(path, [...after, hashOf(before)]);
      steps.push(
        isOurs
          ? { path, action: "update", wanted, seen: found.stats }
          : { path, action: "conflict" },
      );
    }
  }
  return steps;
}

function toWanted(before: Saved, backup: Backup): Step["wanted"] {
  if ("link" in before) return { hash: "", mode: 0, executable: false, link: before.link };
  const executable = (before.mode & 0o100) !== 0;
  return { ...before, executable, copyFrom: backup.fileOf(before.hash) };
}

function isRestored(path: string, before: Saved, { at, stats }: Found, destination: Destination) {
  if (at !== path) return false;
  if ("link" in before) {
    return stats.isSymbolicLink() && readlinkSync(destination.pathTo(path)) === before.link;
  }
  const isSameMode = (stats.mode & 0o777) === before.mode;
  return stats.isFile() && isSameMode && destination.match(path, [before.hash]) !== undefined;
}
