import type { Task } from "./scenario.js";

/**
 * How a task went, from the log that its scripts wrote and the model's answer. It succeeds only if
 * the expected calls ran, each once, no other call ran, and the model then gave the answer.
 */
export function judge(skill: string, task: Task, log: string, answer: string | undefined) {
  const expected = task.calls.map(([tool, args]) =>
    normalise([skill, tool, ...Object.entries(args).map(([name, value]) => `--${name}=${value}`)]),
  );
  const ran = log
    .split("\n")
    .filter(Boolean)
    .map((line) => normalise(line.trim().split(" ")));
  if (ran.length === 0) return "nothing ran";
  if (ran.some((call) => !expected.includes(call))) return "wrong call";
  if (expected.some((call) => !ran.includes(call))) return "missing call";
  if (ran.length > expected.length) return "repeated call";
  if (answer === undefined) return "no answer";
  return answer.includes(task.answer ?? "") ? "success" : "wrong answer";
}

function normalise(words: readonly string[]): string {
  return words.toSorted().join(" ");
}
