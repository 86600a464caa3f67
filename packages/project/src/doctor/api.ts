import type { Diagnosed, Readiness } from "@sc/core/lite";
import type { ReadState } from "../settings/project-state.js";

export interface DoctorOptions {
  /** The agent that will use the skills: `nanobot`, `overstory`, `ollama`, `claude`, `codex` or `openclaw`. */
  readonly host?: string;
}

export interface DoctorApi {
  /**
   * What skills need, and what this machine lacks. `skills` are ids or paths; with none, all of the
   * project's. It starts no process and reaches no network.
   */
  doctor(
    skills?: readonly string[],
    options?: DoctorOptions,
  ): Promise<Diagnosed<readonly Readiness[]>>;
}

export function doctorApi(read: ReadState): DoctorApi {
  return {
    async doctor(skills, options) {
      const [{ loadSkills }, { namedSkills }, { diagnose }] = await Promise.all([
        import("../skills/load-skills.js"),
        import("../skills/named-skills.js"),
        import("./diagnose.js"),
      ]);
      const project = read();
      const found = await (skills?.length
        ? namedSkills(project, skills)
        : loadSkills(project, { content: false }));
      return { value: await diagnose(project, found, options), diagnostics: found.diagnostics };
    },
  };
}
