import { count, type Diagnosed, type SkillDefinition } from "@sc/core/lite";
import type { ProjectState } from "../settings/project-state.js";
import { vetSkills } from "../vet/vet-skills.js";

/** Names the skills that vetting blocks. With `vetted`, here or in `sc.json`, they are left out. */
export async function screenSkills(
  project: ProjectState,
  skills: readonly SkillDefinition[],
  vetted?: boolean,
): Promise<Diagnosed<readonly SkillDefinition[]>> {
  const vettings = await vetSkills(project, skills);
  const blocked = new Set(skills.filter((_, index) => vettings[index]?.verdict === "block"));
  if (blocked.size === 0) return { value: skills, diagnostics: [] };
  const isLeftOut = vetted || project.config.vetted;
  const ids = [...blocked].map(({ id }) => id).join(", ");
  const outcome = isLeftOut ? "left out" : "still offered";
  return {
    value: isLeftOut ? skills.filter((skill) => !blocked.has(skill)) : skills,
    diagnostics: [
      {
        severity: "warning",
        code: "config/blocked-skill",
        message: `Vetting blocks ${count(blocked.size, "skill")}, ${outcome}: ${ids}.`,
        hint: `"sc vet" says why.${isLeftOut ? "" : ' To leave them out, add --vetted, or "vetted": true in sc.json.'}`,
      },
    ],
  };
}
