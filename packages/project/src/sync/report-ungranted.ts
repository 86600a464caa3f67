import { count, type Diagnostic, listSome, type SkillDefinition } from "@sc/core/lite";
import { isScriptPath } from "@sc/core/scripts";
import { realPath } from "@sc/core/system";
import { readGrants } from "../grants/grant.js";
import type { ProjectState } from "../settings/project-state.js";
import { remedy } from "../skills/remedy.js";

const MOST_NAMED = 5;

/** `sc exec` confines only a skill that has a grant, so the person is told of the others. */
export function reportUngranted(
  project: ProjectState,
  skills: readonly SkillDefinition[],
): Diagnostic[] {
  const granted = new Set(Array.from(readGrants(project).values(), ({ path }) => path));
  const ungranted = skills.filter(
    ({ path, files, content }) =>
      (files.some(isScriptPath) || content.includes("```")) &&
      (granted.size === 0 || !granted.has(realPath(path))),
  );
  const [first] = ungranted;
  if (first === undefined) return [];
  const ids = listSome(
    ungranted.map(({ id }) => id),
    MOST_NAMED,
  );
  return [
    {
      severity: "warning",
      code: "sync/not-granted",
      message: `Without a grant, the commands of ${count(ungranted.length, "skill")} run unconfined: ${ids}.`,
      hint: `To confine one, with no need to sync again: ${remedy(project, ["allow", first])}`,
    },
  ];
}
