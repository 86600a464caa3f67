import { count, listSome, ScError, slugify, stableHash } from "@sc/core/lite";
import { SkillLoader } from "@sc/loader";
import type { ProjectState } from "../settings/project-state.js";
import { refuseBlocked } from "../vet/refuse-blocked.js";
import { readAddress } from "./address.js";
import { type OfferedSkill, SourceSkills } from "./choose-skills.js";
import { assertFolderFree, assertIdsFree, assertNotOwnSource, disinherit } from "./claim-folder.js";
import { type OpenSource, withSource } from "./open-source.js";
import { type Pin, readPins } from "./pins.js";
import { registerAdded } from "./register-added.js";
import { type SourceChanges, type SourceOptions, warningsOf } from "./source-change.js";
import { stageSkills } from "./stage.js";
import { type Proposal, propose, takeSkills } from "./take-skills.js";

export interface AddOptions extends SourceOptions {
  /** The skills to take, by folder name, path or declared name. */
  readonly skills?: readonly string[];
  /** Takes every skill of the source. */
  readonly all?: boolean;
  /** A branch, tag or commit. */
  readonly ref?: string;
  /** The id for a single skill, in place of its own name. */
  readonly as?: string;
  /** Picks among several skills when none is named. Without it, that is an error. */
  readonly choose?: (offered: readonly OfferedSkill[]) => Promise<readonly OfferedSkill[]>;
}

/** Adds all the chosen skills, or none. One that is already there from this source is updated. */
export async function add(
  project: ProjectState,
  address: string,
  options: AddOptions,
): Promise<SourceChanges> {
  const { environment } = project;
  const source = readAddress(address, options.ref, environment);
  const pins = readPins(project);
  const proposals: Proposal[] = [];
  const check = (current: ReadonlyMap<string, Pin>) => {
    for (const { staged } of proposals) assertFolderFree(staged, current.get(staged.id), project);
  };
  await withSource(source, environment, options.signal, async (opened) => {
    const chosen = await chooseSkills(opened, options, project);
    for (const skill of chosen) assertNotOwnSource(source, skill, project);
    const staged = await stageSkills(opened, chosen, project);
    refuseBlocked(
      staged.map(({ vetting }) => vetting),
      options.acceptRisk,
    );
    for (const skill of staged)
      proposals.push(await propose(skill, pins.get(skill.id), project, options));
  });
  check(readPins(project));
  const ids = proposals.map(({ staged }) => staged.id);
  await assertIdsFree(
    ids.filter((id) => !pins.has(id)),
    project,
  );

  const taken: Proposal[] = [];
  for (const { staged, change } of proposals) {
    const notes = options.dryRun ? [] : await disinherit(staged, pins.has(staged.id), project);
    taken.push({ staged, change: { ...change, notes: [...change.notes, ...notes] } });
  }
  const value = await takeSkills(taken, project, { ...options, check });
  const found = proposals.flatMap(({ staged }) => [
    ...staged.diagnostics,
    ...warningsOf(staged.vetting),
  ]);
  return {
    value,
    diagnostics: [...found, ...(options.dryRun ? [] : await registerAdded(ids, project))],
  };
}

async function chooseSkills(
  opened: OpenSource,
  options: AddOptions,
  project: ProjectState,
): Promise<readonly OfferedSkill[]> {
  const { source } = opened;
  const offer = new SourceSkills(opened, new SkillLoader(project.environment));
  const names = [...(options.skills ?? []), ...(source.skill ? [source.skill] : [])];
  const byPath = new Map<string, OfferedSkill>();
  for (const name of names) {
    const skill = await offer.named(name);
    byPath.set(skill.path, skill);
  }
  const chosen = names.length > 0 ? [...byPath.values()] : await pick(await offer.all(), options);
  if (chosen.length === 0) {
    const place = source.path ? `${source.path} in ${source.shown}` : source.shown;
    throw new ScError("sources/no-skill", `There is no SKILL.md in ${place}.`);
  }
  if (options.as === undefined) return withDistinctIds(chosen);
  const id = slugify(options.as);
  if (id && chosen.length === 1) return chosen.map((skill) => ({ ...skill, id }));
  throw new ScError(
    "usage/invalid-option",
    "--as takes one name of letters and digits, for one skill.",
  );
}

async function pick(offered: readonly OfferedSkill[], { all, choose }: AddOptions) {
  if (all || offered.length <= 1) return offered;
  const picked = (await choose?.(offered)) ?? [];
  if (picked.length > 0) return picked;
  const ids = listSome(
    offered.map(({ id }) => id),
    20,
  );
  throw new ScError(
    "sources/choose-skill",
    `The source has ${count(offered.length, "skill")}: ${ids}.`,
    {
      hint: "Name those that you want with --skill, or take them all with --all.",
    },
  );
}

/** Skills of one name are told apart by their folders, as in `ann-tea` and `bob-tea`. */
function withDistinctIds(skills: readonly OfferedSkill[]): OfferedSkill[] {
  const uses = new Map<string, number>();
  for (const { id } of skills) uses.set(id, (uses.get(id) ?? 0) + 1);
  return skills.map((skill) => {
    if (uses.get(skill.id) === 1) return skill;
    const stem = slugify(skill.path.split("/").slice(-2).join("-"));
    const id = stem && !uses.has(stem) ? stem : slugify(`${stableHash(skill.path)}-${skill.id}`);
    uses.set(id, 0);
    return { ...skill, id };
  });
}
