import type { SkillDefinition } from "@sc/core/lite";
import { ProjectMemory } from "../settings/project-memory.js";
import type { ProjectState } from "../settings/project-state.js";
import { remedy } from "../skills/remedy.js";
import { declaredVariables } from "./standing.js";

/**
 * A skill under `allow` gets whatever variables it declares, so an update can help itself to more.
 * This gives a warning for each such skill that declares more than it did when it was first seen.
 * With `remember`, the warning is not given again.
 */
export function warnOfNewVariables(
  project: ProjectState,
  skills: readonly SkillDefinition[],
  { remember = false } = {},
): string[] {
  const memory = new ProjectMemory<readonly string[]>("variables", project);
  const warnings = skills.flatMap((skill) => {
    const [declared, known] = [declaredVariables(skill), memory.get(skill.path)];
    const added = declared.filter((name) => known && !known.includes(name));
    if (!known || (remember && added.length > 0)) memory.set(skill.path, declared);
    if (added.length === 0) return [];
    return `"${skill.id}" now declares ${added.join(", ")}, and gets whatever it declares because "allow" covers it. To be asked about each change, use a grant: ${remedy(project, ["allow", skill])}`;
  });
  memory.save();
  return warnings;
}
