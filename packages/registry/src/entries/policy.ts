import type { CallResult, Readiness, SkillDefinition } from "@sc/core/lite";
import type { LaunchContext } from "@sc/runner";

/** One call, as a policy sees it. */
export interface CallSubject {
  readonly plugin: string;
  readonly tool: string;
  readonly skill?: SkillDefinition;
  /** A call through a gateway is a model's. Any other has the authority of whoever makes it. */
  readonly isModel: boolean;
  /** Whether the caller asked for confinement. */
  readonly sandbox: boolean;
}

/** On what terms a script or a request runs. */
export interface CallTerms {
  /** Its packages, keys and confinement. Each field replaces the registry's own. */
  readonly context?: Partial<LaunchContext>;
  /** Whether a model may run it without asking. */
  readonly isPermitted?: boolean;
  /** What a model is told if it may not, and nobody can be asked. */
  readonly refusal?: CallResult;
  /** Added to the result's notes. */
  readonly notes?: readonly string[];
}

/** A skill's readiness, with the command that explains it. */
export interface SkillReadiness extends Readiness {
  readonly command: string;
}

/** What the program around a registry decides and records. `@sc/project` gives its registries one. */
export interface CallPolicy {
  /** Asked before each script or request is planned. */
  terms?(subject: CallSubject): Promise<CallTerms>;
  /** Told of each call that has ended, and of a job when it starts and when it ends. */
  onCall?(subject: CallSubject, result: CallResult, startedAt: number): void;
  /** Whether each of these skills would work, in their order. Pages, failures and search use it. */
  readiness?(skills: readonly SkillDefinition[]): Promise<readonly SkillReadiness[]>;
  /**
   * How close in meaning each text is to a query, for search to mix with its words. `NaN` stands for
   * unknown, and no answer for words alone. `texts` is the same array until the catalog changes.
   */
  similarity?(query: string, texts: readonly string[]): Promise<ArrayLike<number> | undefined>;
}
