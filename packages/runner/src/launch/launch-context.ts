import type { SkillDefinition } from "@sc/core/lite";
import type { Environment } from "@sc/core/system";

/** Where, and for whom, a tool is called. */
export interface LaunchContext extends Environment {
  /** The skill's folder, or that of the file that declares the tool. */
  readonly baseDir: string;
  readonly skill?: SkillDefinition;
  /** The tool's plugin, as `sc.json` would name it. */
  readonly plugin: string;
  /** The caller's variables to pass, beside the minimal ones and those that the skill declares. */
  readonly passEnv: readonly string[];
  /** Values for variables that the caller has not set, such as those from `openclaw.json`. */
  readonly variables?: Readonly<Record<string, string>>;
  /** Gives the launch even where the machine lacks what it needs. */
  readonly dryRun?: boolean;
}
