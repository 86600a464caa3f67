import type { Variables } from "@sc/core/system";

/** Set by every shell, or by us, and never what a script lacks. */
const SHELL_STATE = new Set(["_", "PWD", "OLDPWD", "SHLVL", "PS1", "PS2", "IFS"]);

/** Names the variables that `texts` mention and the caller has but the script did not get. */
export function adviseOnVariables(
  texts: readonly string[],
  caller: Variables,
  passed: Variables,
  plugin: string,
): string {
  const mentioned = new Set(texts.flatMap((text) => text.match(/\w+/g) ?? []));
  const names = Object.keys(caller)
    .filter((name) => caller[name] && mentioned.has(name))
    .filter((name) => !Object.hasOwn(passed, name) && !SHELL_STATE.has(name))
    .sort();
  if (names.length === 0) return "";
  const [are, them] = names.length === 1 ? ["is", "it"] : ["are", "them"];
  const flags = names.map((name) => `--env ${name}`).join(" ");
  const entry = `"env": {${JSON.stringify(plugin)}: [${names.map((name) => `"${name}"`).join(", ")}]}`;
  return `${names.join(", ")} ${are} set, but withheld from the script. To pass ${them}, add ${flags} to the sc command, or put ${entry} in sc.json.`;
}
