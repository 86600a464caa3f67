// Works out from a run which positions a command reads.
import type { Run } from "../follow/run.js";
import type { Input, Rest } from "../follow/values.js";

const PLURAL_SUBJECT = /file|path|url|id|name|item|input/i;

export function isRead({ isUsed, isStored, compared }: Input): boolean {
  return isUsed || isStored || compared.size > 0;
}

/** The positionals after the run's last subcommand. Those before `dispatch` are always among them. */
export function positionalsOf(run: Run, dispatch = 0): Input[] {
  const firstRest = Math.min(...restsOf(run).map(({ position }) => position));
  let end = Math.max(run.start, dispatch, Number.isFinite(firstRest) ? firstRest : 0);
  for (const [position, input] of run.positionals) {
    if (position < end || position >= run.limit) continue;
    // A word that is only tested, and then read with those after it, belongs to the rest.
    const isOwn = position < firstRest ? isRead(input) : input.isUsed || input.isStored;
    // Under `set -u`, storing a word that is left out ends the script.
    const isNeeded = input.isRequired && input.name !== undefined;
    if (run.branches.has(input) ? input.isUsed : isOwn || isNeeded) end = position + 1;
  }
  return Array.from({ length: end - run.start }, (_, at) => run.positional(run.start + at));
}

/** Whether a variable is filled from one position or another, by how many words there are. */
export function dependsOnCount(inputs: readonly Input[]): boolean {
  const names = inputs.flatMap(({ name }) => name ?? []);
  return new Set(names).size < names.length && inputs.some(({ absence }) => absence === "counted");
}

/** The list or text that takes the words from `position` on, if the script reads any. */
export function restAt(position: number, run: Run): Rest | undefined {
  if (position >= run.limit) return undefined;
  const rests = restsOf(run);
  const own = rests.filter((rest) => Math.max(rest.position, run.start) === position);
  const named =
    own.find(({ form }) => form === "list") ??
    own.find(({ form, name }) => form === "text" && name);
  const passed = rests.find(({ form }) => form === "passed");
  if (named || !passed) return named ?? own[0];
  // A list that the script collects as `FILES` or the like is more than words to pass on.
  const isCollected = (rest: Rest) =>
    rest.form === "list" && rest.position === position && PLURAL_SUBJECT.test(rest.name ?? "");
  return run.rests.find(isCollected) ?? passed;
}

function restsOf({ rests }: Run): Rest[] {
  return rests.filter((rest) => rest.isUsed || rest.isStored);
}
