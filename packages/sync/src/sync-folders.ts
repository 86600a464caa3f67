import { join } from "node:path";
import { checkLayout, type HostLayout, messageOf, ScError } from "@sc/core/lite";
import { applyPlan } from "./apply-plan.js";
import { checkOverlap, checkRoot } from "./check-root.js";
import { entryAt, errorCode, isSameEntry } from "./disk.js";
import { listClaims, lockRoot } from "./lock-root.js";
import { JOURNAL, MANIFEST } from "./manifest.js";
import { findOrigins } from "./origins.js";
import { type Plan, planSync } from "./plan-sync.js";
import { SettledFolders } from "./settled-folders.js";
import type { SyncOptions, SyncPlan } from "./types.js";

/**
 * Makes `to` hold the folders that `layout` describes. It replaces and removes only what it wrote,
 * and whatever stops it leaves whole files that the next run carries on from.
 */
export async function syncFolders(layout: HostLayout, options: SyncOptions): Promise<SyncPlan> {
  checkLayout(layout);
  const root = join(options.to, layout.root);
  try {
    return describePlan(await planAndApply(layout, root, options), root);
  } catch (cause) {
    if (ScError.is(cause) || !(cause instanceof Error && "syscall" in cause)) throw cause;
    const isFull = ["ENOSPC", "EDQUOT", "EFBIG"].includes(errorCode(cause) ?? "");
    throw new ScError("sync/failed", `sync stopped: ${messageOf(cause)}`, {
      file: root,
      hint: `${isFull ? "Free some space" : "Mend that"}, and run it again: it carries on where it stopped.`,
      cause,
    });
  }
}

async function planAndApply(
  { folders }: HostLayout,
  root: string,
  options: SyncOptions,
): Promise<Plan> {
  const { to, sources, dryRun, force = false, prune = false, onProgress } = options;
  checkRoot(root, to);
  checkOverlap(root, sources?.roots ?? []);

  const origins = findOrigins(options);
  function makePlan(): Plan {
    const settled = new SettledFolders(root, options.cacheDir);
    const plan = planSync(folders, { root, origins, settled, force, prune });
    // A skill may be a link, in a source, to a folder in the root.
    if (hasWork(plan))
      checkOverlap(
        root,
        (sources?.skills ?? []).map(({ path }) => path),
      );
    if (!dryRun) settled.save();
    return plan;
  }
  const isInterrupted = () => entryAt(join(root, JOURNAL)) !== undefined;
  const lastManifest = entryAt(join(root, MANIFEST));
  const isUndisturbed = () =>
    !isInterrupted() && isSameEntry(lastManifest, entryAt(join(root, MANIFEST)));

  if (dryRun) return makePlan();

  // The first plan takes no lock, so that a run with nothing to do writes nothing.
  let first: Plan | undefined;
  try {
    first = isInterrupted() ? undefined : makePlan();
  } catch (error) {
    // Another run may have removed a file from under it.
    if (isUndisturbed()) throw error;
  }
  if (first && !hasWork(first) && isUndisturbed() && listClaims(root).length === 0) return first;

  const { scratch, release } = await lockRoot(root);
  try {
    const plan = first && isUndisturbed() ? first : makePlan();
    if (hasWork(plan) || isInterrupted()) await applyPlan(plan, { root, scratch, onProgress });
    return plan;
  } finally {
    release();
  }
}

function hasWork({ manifest, folders }: Plan): boolean {
  return folders.some(
    ({ name, record, steps }) =>
      record !== manifest.get(name) || steps.some(({ action }) => action !== "conflict"),
  );
}

function describePlan({ folders }: Plan, root: string): SyncPlan {
  return {
    root,
    drift: folders.some(({ action }) => action !== "unchanged" && action !== "keep"),
    folders: folders.map(({ name, plugin, action, steps }) => ({
      name,
      plugin,
      action,
      files: steps.map((step) => ({ path: step.path, action: step.action })),
    })),
    diagnostics: folders.flatMap(({ diagnostics }) => diagnostics),
  };
}
