import { type Diagnostic, ScError } from "@sc/core/lite";
import type { ProjectState } from "../settings/project-state.js";
import { refuseBlocked } from "../vet/refuse-blocked.js";
import { holdsSkill } from "./choose-skills.js";
import { namedPins, visitSources } from "./each-source.js";
import type { OpenSource } from "./open-source.js";
import type { Pin } from "./pins.js";
import {
  changeOf,
  type SourceChange,
  type SourceChanges,
  type SourceOptions,
  warningsOf,
} from "./source-change.js";
import { type StagedSkill, stageSkills } from "./stage.js";
import { type Proposal, propose, takeSkills } from "./take-skills.js";

export interface UpdateOptions extends SourceOptions {
  /** The branch, tag or commit to follow from now on. */
  readonly ref?: string;
}

/** Updates added skills. One that is blocked or can't be fetched stays as it is; the rest go on. */
export async function update(
  project: ProjectState,
  names: readonly string[],
  options: UpdateOptions,
): Promise<SourceChanges> {
  const skills = namedPins(names, project);
  if (
    options.ref !== undefined &&
    (names.length === 0 || skills.some(([, pin]) => pin.type !== "git"))
  ) {
    throw new ScError("usage/invalid-option", "--ref is for named skills that came from git.");
  }
  const proposals: Proposal[] = [];
  const proposed = new Map<string, SourceChange>();
  const diagnostics: Diagnostic[] = [];
  const failures = await visitSources(skills, project, {
    refOf: (pin) => options.ref ?? pin.ref,
    signal: options.signal,
    async visit(opened, id, pin) {
      const { path = "" } = pin;
      assertStillThere(opened, id, path);
      const [staged] = (await stageSkills(opened, [{ id, path }], project)) as [StagedSkill];
      const proposal = await propose(staged, pin, project, options);
      if (proposal.change.action !== "unchanged") {
        // What changed is shown even if it is then refused.
        proposed.set(id, proposal.change);
        refuseBlocked([staged.vetting], options.acceptRisk);
        diagnostics.push(...staged.diagnostics, ...warningsOf(staged.vetting));
      }
      proposals.push(proposal);
    },
  });

  const check = (pins: ReadonlyMap<string, Pin>) => {
    const gone = proposals.find(({ staged }) => !pins.has(staged.id));
    if (gone) throw new ScError("sources/not-added", `"${gone.staged.id}" was removed meanwhile.`);
  };
  const taken = await takeSkills(proposals, project, { ...options, check });
  const byId = new Map(taken.map((change) => [change.id, change]));
  const value = skills.map(
    ([id, pin]): SourceChange =>
      byId.get(id) ?? {
        ...(proposed.get(id) ?? changeOf(id, "failed", pin, project)),
        action: "failed",
      },
  );
  return { value, diagnostics: [...failures.values(), ...diagnostics] };
}

/** A skill that has moved is not followed: one of the same name elsewhere may be another author's. */
function assertStillThere({ source, tree }: OpenSource, id: string, path: string): void {
  if (holdsSkill(tree, path)) return;
  throw new ScError(
    "sources/no-skill",
    `${source.shown} no longer has a skill in "${path || "."}".`,
    {
      hint: `If it has moved, run sc remove ${id}, and add it again.`,
    },
  );
}
