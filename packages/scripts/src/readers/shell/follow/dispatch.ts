// Decides whether a script's choice among words picks a subcommand, or only checks a value.
import type { SyntaxNode } from "unbash";
import { stepsOf } from "./rejection.js";
import type { Run } from "./run.js";
import { type Input, Rest } from "./values.js";

const COMMAND_NAME = /^_?(?:(?:sub|main)_?)?(?:cmd|command|action|op|operation|verb)$|^sub$/i;
const MODE_NAME = /^(?:mode|method|resource|task|tool|arg1?|first\w*)$/i;
const IDLE = /^(?:|:|true|false|local|export|readonly|return|shift|continue|break)$/;

/** Stands for the word at hand while a loop's flags are being collected. */
export const PROBE = -1;

/** What is known of one `case` or `if` that compares an input with words. */
export interface Choice {
  readonly bodies: readonly SyntaxNode[];
  /** Whether it has several arms, or its one arm ends the script. */
  readonly isExclusive: boolean;
}

export function picksSubcommand(input: Input, { bodies, isExclusive }: Choice, run: Run): boolean {
  const { position, name, helperName } = input;
  if (position === PROBE) return true;
  if (position === undefined || position < run.start || run.isInSubstitution) return false;
  if (input instanceof Rest || run.frames.some(({ isHelper }) => isHelper)) return false;
  if (run.branches.has(input) || COMMAND_NAME.test(name ?? "")) return true;
  if (position === run.start && bodies.some(shifts)) return true;
  if (position > run.start || !isExclusive) return false;
  if (run.isInLoop) return true;
  const variable = name ?? helperName;
  if (variable === undefined) return bodies.some((body) => acts(body) || readsArguments(body));
  return bodies.some((body) => readsArguments(body) || (MODE_NAME.test(variable) && acts(body)));
}

/** Whether a body does more than set variables. */
function acts(body: SyntaxNode): boolean {
  return stepsOf(body).some((step) => step.type !== "Command" || !IDLE.test(step.name?.text ?? ""));
}

function readsArguments(body: SyntaxNode): boolean {
  return stepsOf(body).some(
    (step) =>
      step.type === "Command" &&
      [...step.prefix, ...step.args].some(
        (word) => "text" in word && /\$\{?[2-9@*]/.test(word.text),
      ),
  );
}

function shifts(body: SyntaxNode): boolean {
  return stepsOf(body).some((step) => step.type === "Command" && step.name?.text === "shift");
}

/** Whether a body ends the script or its function. */
export function ends(body: SyntaxNode): boolean {
  return stepsOf(body).some(
    (step) => step.type === "Command" && /^(?:exit|exec|return)$/.test(step.name?.text ?? ""),
  );
}
