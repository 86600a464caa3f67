import type { ArgumentLoop } from "./option-loop.js";
import type { Flow, Run } from "./run.js";
import { isReference, NO_WORDS, progressOf, type Words } from "./values.js";

const MAX_TURNS = 10;

interface Outcome {
  readonly flow: Flow;
  readonly left: Words;
  /** Whether the loop ends at a positional, so that no option may follow one. */
  readonly stops: boolean;
}

/**
 * Follows a loop's turns for the words that are not options, until one more would do nothing new.
 * `shared` names the variables that hold the word at hand in every turn.
 */
export function readPositionals(
  { words, step, variable }: ArgumentLoop,
  shared: ReadonlySet<string>,
  hasArms: boolean,
  run: Run,
): Outcome {
  const done: Outcome = { flow: "next", left: NO_WORDS, stops: false };
  const filled = new Set<string>();
  let left = words;
  for (let turn = 0; turn < MAX_TURNS && left.from !== undefined; turn++) {
    const position = left.from;
    const input = run.positional(position);
    const earlier = { isUsed: input.isUsed, isStored: input.isStored, name: input.name };
    const variables = new Map(run.variables);
    const { isRejected } = run;
    run.appended = undefined;
    input.isUsed = false;
    const next = run.with({ isInLoop: true }, () => step(left));
    const isRead = input.isUsed;
    Object.assign(input, earlier);

    const holders = [...run.variables].flatMap(([name, value]) => {
      const isNew = isReference(value) && value.input === input && variables.get(name) !== value;
      return isNew && !shared.has(name) && name !== variable ? name : [];
    });
    const isRefused = next.flow === "exit" && !input.given && holders.length === 0 && !isRead;
    if (isRefused || (run.isRejected && !isRejected) || holders.some((name) => filled.has(name))) {
      // That the loop refuses this word does not mean that the script refuses to run without it.
      Object.assign(run, { variables, isRejected });
      run.limit = Math.min(run.limit, position);
      return done;
    }
    const appended = run.appended as Run["appended"];
    if (appended || (!input.given && (!hasArms || (isRead && holders.length === 0)))) {
      if (next.flow === "next" || next.flow === "continue") {
        collect(position, appended, variable ?? holders[0], run);
        return done;
      }
    }
    input.isUsed ||= isRead;
    for (const name of holders) filled.add(name);
    if (holders[0])
      Object.assign(input, {
        name: holders[0],
        isStored: run.start <= (words.from ?? 0),
        isOptional: true,
        absence: "recognised",
      });
    if (next.flow === "exit" || next.flow === "return") return { ...next, stops: true };
    if (next.flow === "break") return { flow: "next", left: next.left, stops: true };
    const isIdle = holders.length === 0 && !input.given;
    if (isIdle || progressOf(next.left) <= progressOf(left)) return done;
    left = next.left;
  }
  return done;
}

/** The loop does the same with every word from `position` on. */
function collect(position: number, appended: Run["appended"], name: string | undefined, run: Run) {
  const rest = run.rest(position, appended?.form ?? "list");
  rest.name ??= appended?.name ?? name;
  if (!appended) rest.isUsed = true;
  else
    run.set(
      appended.name,
      appended.form === "list" ? { fixed: [], from: position } : { input: rest },
    );
  const first = run.positional(position);
  first.absence = "recognised";
  if (!appended) first.compared.clear();
}
