import { ScError } from "@sc/core/lite";
import {
  fileNameOf,
  isInterpreter,
  type ProgramStart,
  programName,
  type ScriptStart,
} from "@sc/core/scripts";

const RUNNER_WORD = /^(?:uv|npx|bunx|poetry|pipenv|run|-[\w-]+)$/;

/**
 * The words of a `{command}`, less the script's or program's own name and the tool's subcommand.
 * Models often send the whole line of an example.
 */
export function withoutRepeatedStart(
  start: ScriptStart | ProgramStart,
  words: readonly string[],
): readonly string[] {
  const length = startLength(start, words);
  const rest = words.slice(length);
  const levels = start.grammar?.levels ?? [];
  const path = levels.slice(1).map(({ name }) => name);
  if (path.length === 0) return rest;
  if (length === 0) {
    // A lone word that repeats the subcommand may be the value of its positional.
    const mayBeValue =
      rest.length === path.length &&
      levels.at(-1)?.bindings.some(({ flags }) => flags.length === 0);
    return !mayBeValue && path.every((name, index) => rest[index] === name)
      ? rest.slice(path.length)
      : rest;
  }
  const remaining = [...path];
  const own = rest.filter((word) => word !== remaining[0] || !remaining.shift());
  if (remaining.length === 0) return own;
  const message = `This tool runs only the subcommand "${path.join(" ")}". Give just its arguments, or call the tool for the other subcommand.`;
  throw new ScError("scripts/other-subcommand", message);
}

/** How many of the words repeat what starts the tool. */
function startLength(start: ScriptStart | ProgramStart, words: readonly string[]): number {
  const [first = ""] = words;
  if (first === start.bareName) return 1;
  if (start.kind === "program") {
    const name = start.prefix?.at(-1)?.replace(/(?<=.)@.*/, "");
    if (name === undefined || !/^(?:npx|bunx|uvx|python3?|pipx|pnpm|uv)$/.test(first)) return 0;
    return words.slice(0, 8).findIndex((word) => word.replace(/(?<=.)@.*/, "") === name) + 1;
  }
  const module = start.script.replace(/\.py$/, "").replaceAll("/", ".");
  const at = words.findIndex(
    (word, index) =>
      programName(word) === fileNameOf(start.script) ||
      (words[index - 1] === "-m" && word === module),
  );
  if (at < 0) return 0;
  // A file's name alone may be what the script is to work on.
  if (at === 0) return words.length > 1 || first.includes("/") ? 1 : 0;
  const before = words.slice(0, at);
  const isRunner =
    !first.startsWith("-") &&
    first !== "run" &&
    before.every(
      (word) => isInterpreter(word) || RUNNER_WORD.test(word) || start.runner?.includes(word),
    );
  return isRunner ? at + 1 : 0;
}
