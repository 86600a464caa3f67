import type { Diagnosed, SkillDefinition } from "@sc/core/lite";
import type { ReadState } from "../settings/project-state.js";
import type { InspectedSkill } from "./inspect-skill.js";

export type { InspectedSkill };

export interface SkillsApi {
  /** The project's skills, less the disabled ones. `content: false` leaves their text unread. */
  discover(options?: {
    readonly content?: boolean;
  }): Promise<Diagnosed<readonly SkillDefinition[]>>;
  /** One skill with its tools, by path, id or declared name. Throws if there is none. */
  load(skill: string): Promise<Diagnosed<InspectedSkill>>;
}

export function skillsApi(read: ReadState): SkillsApi {
  return {
    async discover(options) {
      const { loadSkills } = await import("./load-skills.js");
      const { skills, diagnostics } = await loadSkills(read(), { ...options, withOff: true });
      return { value: skills, diagnostics };
    },
    load: async (skill) => (await import("./inspect-skill.js")).inspectSkill(read(), skill),
  };
}
