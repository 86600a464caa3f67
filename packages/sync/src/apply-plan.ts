import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate as yieldToEvents } from "node:timers/promises";
import { ScError } from "@sc/core/lite";
import { entryAt, hashFile, isSameEntry } from "./disk.js";
import { JOURNAL, MANIFEST, type Manifest, renderManifest } from "./manifest.js";
import type { Plan, PlannedFolder } from "./plan.js";
import type { Step } from "./plan-folder.js";
import { parentsOf } from "./safe-paths.js";
import type { SyncOptions } from "./types.js";

interface Workplace extends Pick<SyncOptions, "onProgress"> {
  readonly root: string;
  /** The folder in which each file is written before it is renamed into place. */
  readonly scratch: string;
  /** Called after the last file, while the run still counts as unfinished. */
  beforeFinish?(): void;
}

/**
 * Takes the plan's steps. The coming manifest is written first, as the journal, so that the next run
 * knows our files for ours wherever this one stops.
 */
export async function applyPlan(
  { manifest, folders }: Plan,
  { root, scratch, onProgress, beforeFinish }: Workplace,
): Promise<void> {
  const temporary = join(scratch, "file");
  function writeRecords(name: string, records: Manifest): void {
    writeFileSync(temporary, renderManifest(records));
    renameSync(temporary, join(root, name));
  }

  // The files that a stopped run wrote must be in the manifest before its journal is replaced.
  if (entryAt(join(root, JOURNAL))) writeRecords(MANIFEST, manifest);
  writeRecords(
    JOURNAL,
    new Map(folders.flatMap(({ name, record }) => (record ? [[name, record]] : []))),
  );

  const changing = folders.filter(({ action, steps }) => action === "remove" || steps.length > 0);
  for (const [index, folder] of changing.entries()) {
    applyFolder(folder, join(root, folder.name), temporary);
    onProgress?.(index + 1, changing.length);
    // Signal handlers run only between turns of the event loop.
    if (index % 16 === 15) await yieldToEvents();
  }
  beforeFinish?.();
  renameSync(join(root, JOURNAL), join(root, MANIFEST));
}

function applyFolder({ steps, record }: PlannedFolder, folder: string, temporary: string): void {
  // A host finds a skill by its SKILL.md, so that file is removed first and written last.
  const rank = ({ action, path }: Step) =>
    (path === "SKILL.md" ? 2 : 1) * (action === "remove" ? -1 : 1);
  const cleared = new Set<string>();
  for (const step of steps.toSorted((a, b) => rank(a) - rank(b))) {
    if (step.clear !== undefined && !cleared.has(step.clear)) {
      const obstacle = join(folder, step.clear);
      // Only `force` plans an update here. Otherwise, a file saved since the plan must survive.
      if (step.action === "update") rmSync(obstacle, { recursive: true, force: true });
      else removeEmptyFolders(obstacle);
      cleared.add(step.clear);
    }
    if (step.action === "remove") removeFile(step, folder);
    else writeFile(step, join(folder, step.path), temporary);
  }
  if (record === undefined) removeEmptyFolders(folder);
}

function writeFile({ wanted, seen }: Step, file: string, temporary: string): void {
  if (wanted === undefined) return;
  const { content, copyFrom = "", hash, mode, link } = wanted;
  if (link !== undefined) symlinkSync(link, temporary);
  else if (content !== undefined) writeFileSync(temporary, content, { mode });
  else {
    copyFileSync(copyFrom, temporary);
    chmodSync(temporary, mode);
    if (hashFile(temporary) !== hash) throw changedMeanwhile(copyFrom);
  }
  mkdirSync(dirname(file), { recursive: true });
  if (!isSameEntry(seen, entryAt(file))) throw changedMeanwhile(file);
  renameSync(temporary, file);
}

function removeFile({ path, seen }: Step, folder: string): void {
  const file = join(folder, path);
  if (!isSameEntry(seen, entryAt(file))) throw changedMeanwhile(file);
  unlinkSync(file);
  for (const parent of parentsOf(path).reverse()) {
    if (readdirSync(join(folder, parent)).length > 0) break;
    rmdirSync(join(folder, parent));
  }
}

function removeEmptyFolders(folder: string): void {
  if (!entryAt(folder)?.isDirectory()) return;
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) removeEmptyFolders(join(folder, entry.name));
  }
  if (readdirSync(folder).length === 0) rmdirSync(folder);
}

function changedMeanwhile(file: string): ScError {
  return new ScError(
    "sync/changed-meanwhile",
    "This file changed while sync ran, so sync stopped before it.",
    {
      file,
      hint: "Run it again.",
    },
  );
}
