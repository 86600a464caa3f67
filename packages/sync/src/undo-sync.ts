import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { checkLayout, expectArgument, type HostLayout, ScError } from "@sc/core/lite";
import { applyPlan } from "./apply-plan.js";
import { Backup } from "./backup.js";
import { checkRoot } from "./check-root.js";
import { lockRoot } from "./lock-root.js";
import { MANIFEST } from "./manifest.js";
import { describePlan, type Plan } from "./plan.js";
import { planUndo } from "./plan-undo.js";
import { reportingFailure } from "./sync-failure.js";
import type { SyncPlan, UndoOptions } from "./types.js";

const MOST_NAMED = 5;

/**
 * Reverses the last run of `syncFolders` that changed the layout's root, from its backup. If a file
 * was edited after that run, it throws and changes nothing. A stopped undo is finished by the next.
 */
export async function undoSync(
  layout: Pick<HostLayout, "root">,
  options: UndoOptions,
): Promise<SyncPlan> {
  expectArgument("layout", layout, "an object");
  expectArgument("options", options, { to: "a string" });
  checkLayout({ root: layout.root, folders: [] });
  const root = join(options.to, layout.root);
  return reportingFailure(root, async () => {
    checkRoot(root, options.to);
    const backup = new Backup(root, options.backupDir);
    // Taking the lock makes the root, and clears away the lock of a killed run.
    const isIdle = options.dryRun || !(backup.exists() || existsSync(root));
    const lock = isIdle ? undefined : await lockRoot(root);
    try {
      const run = backup.read();
      if (run === undefined) return nothingToUndo(root);
      const plan = planUndo(run, root, backup);
      refuseLaterEdits(plan, root);
      const undoSide = run.side === undefined ? undefined : options.planSideUndo?.(run.side);
      if (lock) {
        await applyPlan(plan, { root, scratch: lock.scratch, onProgress: options.onProgress });
        if (plan.folders.every(({ record }) => !record)) rmSync(join(root, MANIFEST));
        undoSide?.();
        backup.discard();
      }
      return describePlan(plan, root);
    } finally {
      lock?.release();
    }
  });
}

function refuseLaterEdits({ folders }: Plan, root: string): void {
  const edited = folders.flatMap(({ name, steps }) =>
    steps.filter(({ action }) => action === "conflict").map(({ path }) => join(name, path)),
  );
  if (edited.length === 0) return;
  const more = edited.length > MOST_NAMED ? ` and ${edited.length - MOST_NAMED} more` : "";
  const message = `Nothing was undone, because this changed after the last sync: ${edited.slice(0, MOST_NAMED).join(", ")}${more}.`;
  throw new ScError("sync/edited-since", message, {
    file: root,
    hint: "Move what you changed out of the folder, and run it again.",
  });
}

function nothingToUndo(root: string): SyncPlan {
  const message = "There is nothing to undo. Only the last sync that changed this folder is kept.";
  return {
    root,
    drift: false,
    folders: [],
    diagnostics: [{ severity: "warning", code: "sync/nothing-to-undo", message, file: root }],
  };
}
