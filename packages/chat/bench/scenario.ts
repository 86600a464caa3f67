/** A tool's description, its parameters' descriptions, and what it prints. `#` marks a whole number. */
type Tool = readonly [description: string, parameters: Record<string, string>, output: string];

/** An invented skill. */
export interface Skill {
  readonly id: string;
  readonly description: string;
  /** The lines of its page that hold what its tools' schemas don't say. */
  readonly notes: readonly string[];
  readonly tools: Readonly<Record<string, Tool>>;
}

/** A request, with model-labelled expectations. */
export interface Task {
  readonly question: string;
  /** The calls that must run: each a tool's name and its arguments. */
  readonly calls: readonly (readonly [tool: string, args: Record<string, string | number>])[];
  /** What the final answer must contain. */
  readonly answer?: string;
}

/** A skill with its tasks. No task names the skill, and each needs a fact that only the page has. */
export interface Scenario extends Skill {
  readonly tasks: readonly Task[];
}
