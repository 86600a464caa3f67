import type { PlanSource } from "../launch/plan.js";
import { remedy } from "../launch/remedy.js";

/** Set by every shell, and never what a script lacks. */
const SHELL_STATE = new Set(["_", "PWD", "OLDPWD", "SHLVL", "PS1", "PS2", "IFS"]);

/** The variables that `texts` mention, and that the caller has but the script did not get. */
export function withheldIn(texts: readonly string[], { withheld }: PlanSource): string[] {
  const mentioned = new Set(texts.flatMap((text) => text.match(/\w+/g) ?? []));
  return withheld.filter((name) => mentioned.has(name) && !SHELL_STATE.has(name)).sort();
}

/** Says that these variables were withheld, and how to pass them. */
export function adviseOnVariables(names: readonly string[], source: PlanSource): string[] {
  const [first] = names;
  if (!first) return [];
  const [are, them] = names.length === 1 ? ["is", "it"] : ["are", "them"];
  const flags = names.map((name) => `--env ${name}`).join(" ");
  const entry = `"env": {${JSON.stringify(source.plugin)}: [${names.map((name) => `"${name}"`).join(", ")}]}`;
  const store = source.skill
    ? ` To store a value for this skill alone, run: ${remedy(source, "env set", first)}`
    : "";
  return [
    `${names.join(", ")} ${are} set, but withheld from the script. To pass ${them}, add ${flags} to the sc command, or put ${entry} in sc.json.${store}`,
  ];
}
