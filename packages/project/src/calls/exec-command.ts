import { basename } from "node:path";
import { type CallResult, callFailure, pluginName, withNotes } from "@sc/core/lite";
import { SkillLoader } from "@sc/loader";
import { attachPlan, planCommand, showPlan } from "@sc/runner";
import type { ProjectState } from "../settings/project-state.js";
import { findSkill } from "../skills/find-skill.js";
import { type CallSettings, skillTerms } from "./call-terms.js";
import { recordCall } from "./record-call.js";

export interface ExecOptions extends Omit<CallSettings, "allow"> {
  /** Gives the plan, and starts nothing. */
  readonly dryRun?: boolean;
}

/** Runs a command as the skill's tools are run, on this process's own input and output. */
export async function execCommand(
  project: ProjectState,
  name: string,
  argv: readonly string[],
  options: ExecOptions = {},
): Promise<CallResult> {
  const [program] = argv;
  if (!program) return callFailure("usage/missing-option", "Give the command to run, after --.");
  const startedAt = Date.now();
  const { environment } = project;
  const skill = await findSkill(name, project);
  const plugin = pluginName("skill", skill.id);
  const terms = await skillTerms(project, new SkillLoader(environment), skill, options);

  async function run(): Promise<CallResult> {
    // A host's model may be the caller, so a lapsed grant refuses the command and never runs it
    // unconfined.
    const { grant, agreed } = terms.standing;
    if ((grant ?? agreed) && terms.refusal && !terms.isPermitted) return terms.refusal;
    const context = { ...environment, baseDir: skill.path, skill, plugin, passEnv: [] };
    const planned = planCommand(argv, { ...context, dryRun: options.dryRun, ...terms.context });
    if ("failure" in planned) return planned.failure;
    if (options.dryRun) return showPlan(planned.plan);
    return withNotes(await attachPlan(planned.plan), terms.notes);
  }

  const result = await run();
  if (!options.dryRun)
    recordCall(project, "exec", { plugin, tool: basename(program), skill }, result, startedAt);
  return result;
}
