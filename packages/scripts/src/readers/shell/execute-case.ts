import type { Case, CaseItem, Word } from "unbash";
import { staticValue } from "../../shell/static-value.js";
import { executeAny } from "./branches.js";
import { fits, isGlob, isHelpWord } from "./compare.js";
import { PROBE, picksSubcommand } from "./dispatch.js";
import { execute } from "./execute.js";
import { evaluate } from "./expand.js";
import { isRejection } from "./rejection.js";
import { remember } from "./remember.js";
import type { Flow, Run } from "./run.js";
import { isReference, type Reference, textOf } from "./values.js";

export function executeCase(node: Case, run: Run): Flow {
  const subject = evaluate(node.word, run) ?? unsetByLoop(node.word, run);
  run.shared.budget.spend(node.items.length);
  if (textOf(subject) !== undefined) {
    const armOf = (word = "") =>
      node.items.findIndex((item) => patternsOf(item).some((pattern) => fits(word, pattern)));
    const at = armOf(textOf(subject));
    if (
      isReference(subject) &&
      subject.input.given?.slice(1).some((alias) => armOf(alias) !== at)
    ) {
      subject.input.isDistinguished = true;
    }
    const isSubcommand = isReference(subject) && !run.isInSubstitution && !run.isInLoop;
    if (isReference(subject)) run.dispatched.add(node);
    if (isSubcommand) run.mayHaveEnded = run.mayHaveReturned = false;
    return run.with({ isCertain: run.isCertain || isSubcommand }, () => executeFrom(node, at, run));
  }
  if (isReference(subject)) return executeOnInput(node, subject, run);
  run.use(subject, "text");
  return executeAccepting(node.items, run);
}

/** An arm's patterns. One that is computed fits no word. */
export const patternsOf = remember(({ pattern }: CaseItem) =>
  pattern.map((word) => staticValue(word) ?? "[?]"),
);

/** A variable that only an arm of an option loop sets is empty if that arm was not taken. */
function unsetByLoop({ text }: Word, run: Run): "" | undefined {
  const name = text.replace(/["${}]/g, "");
  const isUnset = !run.variables.has(name) && run.source.text.includes(`${name}=`);
  return isUnset && run.groups.length > 0 && run.branches.size > 0 ? "" : undefined;
}

function executeFrom({ items }: Case, start: number, run: Run): Flow {
  for (let item = items[start], at = start; item; item = items[++at]) {
    const flow = execute(item.body, run);
    if (flow !== "next" || item.terminator !== ";&") return flow;
  }
  return "next";
}

function executeAccepting(items: readonly CaseItem[], run: Run): Flow {
  const bodies = items.map(({ body }) => body).filter((body) => !isRejection(body, run));
  return executeAny(bodies, false, run);
}

function executeOnInput(node: Case, subject: Reference, run: Run): Flow {
  const { input } = subject;
  const arms = node.items.map((item) => ({ item, patterns: patternsOf(item) }));
  if (input.position === PROBE) {
    for (const { item, patterns } of arms) run.addBranch(input, { words: patterns, node: item });
    return "continue";
  }

  // In a loop over the arguments, the flags have been read already.
  const isWord = (word: string) =>
    word !== "" && !isGlob(word) && !isHelpWord(word) && !(run.isInLoop && word.startsWith("-"));
  const named = arms
    .filter(
      ({ patterns }) => !patterns.some((word) => /^(?:--)?help$/.test(word)) || patterns.length > 4,
    )
    .map(({ item, patterns }) => ({ item, words: patterns.filter(isWord) }))
    .filter(({ words }) => words.length > 0);
  const otherwise = arms.find(({ patterns }) => patterns.includes("*"));
  const globs = arms.filter(({ patterns }) =>
    patterns.some((p) => isGlob(p) && !/^[*]$|^-|=\*$/.test(p)),
  );
  const isClosed = otherwise !== undefined && isRejection(otherwise.item.body, run);
  const bodies = named.map(({ item }) => item.body);

  const isNumber = named.some(({ words }) => words.every((word) => /^\d+$/.test(word)));
  const isNew = named.length > 0 && !isNumber && !run.dispatched.has(node);
  if (isNew && picksSubcommand(input, { bodies, isExclusive: true }, run)) {
    run.dispatched.add(node);
    for (const { item, words } of named) run.addBranch(input, { words, node: item });
    const bare = arms.find(({ patterns }) => patterns.includes("") && !patterns.some(isWord));
    if (bare && (isClosed || !otherwise) && !subject.hasFallback && globs.length === 0) {
      run.limit = Math.min(run.limit, input.position ?? run.limit);
      return executeDefault(bare.item, run);
    }
    if (otherwise?.patterns.some(isWord)) return run.reject();
  } else if (!run.isInLoop || input.position === undefined) {
    noteChoices(subject, arms, isClosed && globs.length === 0, run);
    const isHelp = ({ patterns }: (typeof arms)[number]) => patterns.some(isHelpWord);
    return executeAccepting(
      arms.filter((arm) => !isHelp(arm) || arm === otherwise).map(({ item }) => item),
      run,
    );
  }

  // The word is none of those named.
  if (globs.length === 0) return otherwise ? executeDefault(otherwise.item, run) : "next";
  input.isUsed = true;
  return executeAccepting(
    [...globs, ...(otherwise ? [otherwise] : [])].map(({ item }) => item),
    run,
  );
}

function executeDefault(item: CaseItem, run: Run): Flow {
  const isHelp = patternsOf(item).some(isHelpWord);
  return isHelp || isRejection(item.body, run) ? run.reject() : execute(item.body, run);
}

function noteChoices(
  { input, hasFallback }: Reference,
  arms: readonly { item: CaseItem; patterns: readonly string[] }[],
  isClosed: boolean,
  run: Run,
): void {
  const accepted = arms
    .filter(({ item }) => !isRejection(item.body, run))
    .flatMap(({ patterns }) => patterns);
  const words = accepted.filter((word) => word !== "" && !isGlob(word) && !isHelpWord(word));
  for (const word of words) input.compared.add(word);
  if (accepted.some((word) => isGlob(word) && word !== "*")) input.isUsed = true;
  const empty = arms.find(({ patterns }) => patterns.includes(""));
  if (empty ? accepted.includes("") : !isClosed) input.isOptional = true;
  else if (!hasFallback) run.require(input);
  if (isClosed && run.isCertain && words.length > 0) input.choices ??= words;
}
