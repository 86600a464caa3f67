import type { Stats } from "node:fs";
import type { Diagnostic, HostFile } from "@sc/core/lite";
import type { Destination } from "./destination.js";
import { isExecutable, isSameEntry } from "./disk.js";
import { type FolderRecord, stampOf, toStamp } from "./manifest.js";
import { isStateFile } from "./state-files.js";
import type { FileChange } from "./types.js";
import { readWanted, type WantedFile } from "./wanted-file.js";

/** A change to one file, with what applying it needs. */
export interface Step extends FileChange {
  readonly wanted?: WantedFile;
  /** The file that the plan saw there. */
  readonly seen?: Stats;
  /** A folder or link to clear away first. */
  readonly clear?: string;
}

export interface FolderSteps {
  /** Removals first. */
  readonly steps: readonly Step[];
  /** The stamps of our files once the steps are taken. */
  readonly files: Record<string, string>;
  /** The files whose `rewrite` matched. */
  readonly matched: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

interface FolderFacts {
  readonly destination: Destination;
  readonly record: FolderRecord | undefined;
  readonly force: boolean;
  /** Whether a file that is no longer wanted is still in the source, so that its copy should stay. */
  isHidden?(path: string): boolean;
}

/** Compares three things for each file: what is wanted, what we wrote, and what is there. */
export function planFolder(files: readonly HostFile[], facts: FolderFacts): FolderSteps {
  const { record } = facts;
  const steps: Step[] = [];
  const stamps = new Map(Object.entries(record?.files ?? {}));
  const matched: string[] = [];
  const diagnostics: Diagnostic[] = [];

  const wantedPaths = new Set(files.map(({ path }) => path));
  const removed = new Map<string, Step>();
  for (const path of [...stamps.keys()]) {
    if (wantedPaths.has(path) || facts.isHidden?.(path)) continue;
    const step = planRemoval(path, facts);
    if (step) steps.push(step);
    if (step?.action === "remove") removed.set(path.toLowerCase(), step);
    if (step?.action !== "conflict") stamps.delete(path);
  }

  for (const file of files) {
    const wanted = readWanted(file);
    if (wanted === undefined) {
      diagnostics.push({
        severity: "error",
        code: "sync/unreadable-source",
        message: "This file can't be read, so it is not copied. An earlier copy is kept.",
        hint: "Check that it is a regular file that you may read.",
        file: "copyFrom" in file ? file.copyFrom : undefined,
      });
      continue;
    }
    if (wanted.matched) matched.push(file.path);
    diagnostics.push(...(wanted.diagnostics ?? []));
    const isInUse = "copyFrom" in file && isChangedState(file.path, facts, wanted.hash);
    if (isInUse && stampOf(record, file.path)?.hash !== wanted.hash) {
      diagnostics.push({
        severity: "warning",
        code: "sync/data-kept",
        message:
          "The skill has a new version of this data file. This copy has been used, and is kept.",
        hint: "To start again from the new version, delete this copy and sync.",
        file: facts.destination.pathTo(file.path),
      });
    }
    const step = isInUse ? undefined : planWrite(file.path, wanted, removed, facts);
    if (step) steps.push(step);
    if (step?.action !== "conflict") stamps.set(file.path, toStamp(wanted.hash, wanted.executable));
  }
  return { steps, files: Object.fromEntries(stamps), matched, diagnostics };
}

/** Whether sync wrote a data file here that has changed since. Such a file belongs to the user. */
function isChangedState(path: string, { destination, record }: FolderFacts, wanted?: string) {
  const recorded = stampOf(record, path);
  if (recorded === undefined || !isStateFile(destination.path, path)) return false;
  const found = destination.find(path);
  return (
    found?.at === path && found.stats.isFile() && !destination.match(path, [recorded.hash, wanted])
  );
}

function planRemoval(path: string, facts: FolderFacts): Step | undefined {
  const { destination, record, force } = facts;
  const found = destination.find(path);
  // Our file is gone, and whatever took its place is not ours to remove.
  if (found?.at !== path || !found.stats.isFile() || isChangedState(path, facts)) return undefined;
  const isOurs = force || destination.match(path, [stampOf(record, path)?.hash]) !== undefined;
  return { path, action: isOurs ? "remove" : "conflict", seen: found.stats };
}

function planWrite(
  path: string,
  wanted: WantedFile,
  removed: ReadonlyMap<string, Step>,
  { destination, record, force }: FolderFacts,
): Step | undefined {
  const found = destination.find(path);
  // Where letter case is ignored, a file that is removed may stand at a path that differs in case.
  const isRemoved = (at: string) => {
    const step = removed.get(at.toLowerCase());
    return step !== undefined && isSameEntry(step.seen, destination.find(at)?.stats);
  };
  if (found === undefined || isRemoved(found.at)) return { path, action: "create", wanted };

  const { at, stats } = found;
  if (at !== path || !stats.isFile()) {
    const isVacated = stats.isDirectory() && !destination.holdsOthers(at, isRemoved);
    if (isVacated) return { path, action: "create", wanted, clear: at };
    return force ? { path, action: "update", wanted, clear: at } : { path, action: "conflict" };
  }

  const recorded = stampOf(record, path);
  const hash = destination.match(path, [wanted.hash, recorded?.hash]);
  if (hash === undefined && !force) return { path, action: "conflict" };
  // Many skills tell their reader to `chmod +x` a script, so a run bit that we did not set stays.
  const keepsRunBit = isExecutable(stats) && !recorded?.executable;
  const isModeRight =
    process.platform === "win32" || isExecutable(stats) === (wanted.executable || keepsRunBit);
  if (hash === wanted.hash && isModeRight) return undefined;
  const mode = wanted.mode | (keepsRunBit ? stats.mode & 0o111 : 0);
  return { path, action: "update", wanted: { ...wanted, mode }, seen: stats };
}
