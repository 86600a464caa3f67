// The last steps of `add` and `update`: show, ask, take grants away, and place.
import { revokeGrant } from "../grants/edit-grants.js";
import type { ProjectState } from "../settings/project-state.js";
import { remedy } from "../skills/remedy.js";
import { folderOf, type Pin } from "./pins.js";
import { place, planPlacement } from "./place.js";
import { isChange } from "./plan-files.js";
import { changeOf, keptNotes, type SourceChange, type SourceOptions } from "./source-change.js";
import type { StagedSkill } from "./stage.js";

/** A fetched skill, with what taking it would change. */
export interface Proposal {
  readonly staged: StagedSkill;
  readonly change: SourceChange;
}

/** This reads the staged folder, so it is called while the source is open. */
export async function propose(
  staged: StagedSkill,
  pinned: Pin | undefined,
  project: ProjectState,
  { force }: SourceOptions,
): Promise<Proposal> {
  const { id, pin, vetting } = staged;
  const steps = planPlacement(staged, pinned, project, force);
  const isSame = pinned?.digest === pin.digest;
  const sameAction = steps.some(isChange) ? "restored" : "unchanged";
  const action = !pinned ? "added" : isSame ? sameAction : "updated";
  const shown =
    action === "updated"
      ? await (await import("./compare.js")).compare(staged, steps, project)
      : { files: steps, notes: [] };
  const change = { ...changeOf(id, action, pin, project), verdict: vetting.verdict, ...shown };
  return { staged, change: { ...change, notes: [...shown.notes, ...keptNotes(steps)] } };
}

export async function takeSkills(
  proposals: readonly Proposal[],
  project: ProjectState,
  options: SourceOptions & { readonly check: (pins: ReadonlyMap<string, Pin>) => void },
): Promise<SourceChange[]> {
  const changes = proposals.map(({ change }) => change);
  if (options.dryRun || proposals.length === 0) return changes;
  const updates = changes.filter(({ action }) => action === "updated");
  if (updates.length > 0) await options.confirm?.(updates);
  options.signal?.throwIfAborted();

  // Grants go first, so that no moment has new content under an old grant.
  const revoked = new Set<string>();
  for (const { id } of updates) {
    if (await revokeGrant(project, folderOf(id, project))) revoked.add(id);
  }
  await place(
    proposals.map(({ staged }) => staged),
    project,
    options,
  );
  return changes.map((change) => {
    if (!revoked.has(change.id)) return change;
    const note = `It has lost its grant. To grant it again: ${remedy(project, ["allow", change])}`;
    return { ...change, notes: [...change.notes, note] };
  });
}
