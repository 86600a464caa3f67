import { statSync } from "node:fs";
import { resolve } from "node:path";
import { SkillLoader } from "@sc/loader";
import type { ProjectState } from "../settings/project-state.js";
import { findSkill } from "./find-skill.js";
import { loadSkills, type ProjectSkills } from "./load-skills.js";

/** The skills that `names` stand for: ids, skills' folders or files, or folders of skills. With none, all. */
export async function namedSkills(
  project: ProjectState,
  names: readonly string[] = [],
): Promise<ProjectSkills> {
  if (names.length === 0) return loadSkills(project);
  const loader = new SkillLoader(project.environment);
  const parts: Omit<ProjectSkills, "loader">[] = [];
  for (const name of new Set(names)) {
    const path = resolve(project.environment.cwd, name);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) parts.push(await loadSkills({ ...project, dirs: [path] }));
    else if (stats) {
      const { skill, diagnostics } = await loader.load(path);
      parts.push({ skills: skill ? [skill] : [], diagnostics });
    } else {
      const skill = await findSkill(name, project);
      parts.push({ skills: [skill], diagnostics: skill.diagnostics });
    }
  }
  return {
    loader,
    skills: parts.flatMap(({ skills }) => skills),
    diagnostics: parts.flatMap(({ diagnostics }) => diagnostics),
  };
}
