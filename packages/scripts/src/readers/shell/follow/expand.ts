import type { Word, WordPart } from "unbash";
import { executeApart } from "./execute.js";
import { evaluateExpansion } from "./parameter-expansion.js";
import type { Run } from "./run.js";
import { isReference, isWords, textOf, type Value, type Words } from "./values.js";

const PLAIN_VARIABLE = /^("?)\$(?:([A-Za-z_]\w*|[\d@*])|\{(\w+|[@*])\})\1$/;
const VARIABLE = /(?<!\\)\$\{?[#!]?([A-Za-z_]\w*|[\d@*])/g;
const EXPANSION = /[$`]|<\(/;
const SUBSTITUTION = /[$<]\(|`/;
/** `$(echo "$1" | tr …)`, which only changes the case of its input. */
const CASE_CHANGE = /^"?\$\((?:echo|printf '%s') "?\$\{?(\w+)\}?"? ?\| ?tr [^|()]{1,40}\)"?$/;
const MAX_TEXT = 1000;
const MAX_POSITION = 64;

/** The value of a word. The inputs in it count as read, unless it is one input and nothing else. */
export function evaluate(word: Word, run: Run): Value {
  const { text } = word;
  if (!EXPANSION.test(text)) return word.value;
  run.shared.budget.spendOnText(text.length);
  const plain = PLAIN_VARIABLE.exec(text);
  if (!plain && !run.isInLoop && !run.source.hasMark(word)) return undefined;
  const name = plain ? (plain[2] ?? plain[3]) : CASE_CHANGE.exec(text)?.[1];
  if (name) return seenAt(word.pos + text.indexOf("$"), name, readVariable(name, run), run);
  // Splitting a word into parts is the costly step, and few words hold an input.
  return mayHoldInput(text, run) ? evaluateParts(word.parts ?? [], run) : undefined;
}

/** The words that a command or a function gets. `"$@"` stands for all the remaining positionals. */
export function evaluateAll(words: readonly Word[], run: Run): Words {
  const fixed: Value[] = [];
  let from: number | undefined;
  for (const word of words) {
    const value = evaluate(word, run);
    if (from !== undefined) run.use(value);
    else if (!isWords(value)) fixed.push(value);
    else {
      run.shared.budget.spend(value.fixed.length);
      for (const item of value.fixed) fixed.push(item);
      from = value.from;
    }
  }
  return { fixed, from };
}

/** Notes the inputs in a text that has no quoting, such as a here-document or a sum. */
export function useNamesIn(text: string, run: Run, isArithmetic = false): void {
  run.shared.budget.spendOnText(text.length);
  for (const [, name = ""] of text.matchAll(isArithmetic ? /(\$\d|[A-Za-z_]\w*)/g : VARIABLE)) {
    run.use(lookUp(name.replace("$", ""), run), "text");
  }
}

/** Words as one text, as in `"$*"`. */
export function joined({ fixed, from }: Words, run: Run): Value {
  if (fixed.length === 1 && from === undefined) return fixed[0];
  if (fixed.length === 0) return from === undefined ? "" : { input: run.rest(from, "text") };
  run.use({ fixed, from }, "text");
  return undefined;
}

function mayHoldInput(text: string, run: Run): boolean {
  for (const [, name = ""] of text.matchAll(VARIABLE)) {
    if (!/^[A-Za-z_]/.test(name) || typeof run.variables.get(name) === "object") return true;
  }
  if (text.includes("${!")) return true;
  if (!SUBSTITUTION.test(text)) return false;
  // A function may read an input from a global variable, and a sum names variables without `$`.
  const isSum = text.includes("$((");
  const names = text.match(isSum ? /[A-Za-z_]\w*/g : /(?<=[(|`] ?)[A-Za-z_][\w-]*/g) ?? [];
  return names.some((name) => run.source.isMarked(name) || isReference(run.variables.get(name)));
}

export function lookUp(name: string, run: Run): Value {
  if (name === "@") return run.args;
  if (name === "*") return joined(run.args, run);
  if (!/^\d+$/.test(name)) return run.variables.get(name) ?? unsetValue(name, run);
  const index = Number(name) - 1;
  return index >= 0 && index < MAX_POSITION ? run.wordAt(run.args, index) : undefined;
}

/** While a script sorts its arguments into variables, one that it has not set yet is empty. */
function unsetValue(name: string, run: Run): Value {
  return run.isInLoop && !run.variables.has(name) ? "" : undefined;
}

export function readVariable(name: string, run: Run): Value {
  const value = lookUp(name, run);
  const isOwnWord = /^\d/.test(name) && Number(name) > run.args.fixed.length;
  if (run.failsOnUnset && isOwnWord && isReference(value)) run.require(value.input);
  return isWords(value) && name !== "@" ? run.wordAt(value, 0) : value;
}

/** Notes where the script names one of its own words by number, and gives the value back. */
function seenAt(at: number, name: string, value: Value, { args, source }: Run): Value {
  if (args.from !== undefined && isReference(value) && /^\d/.test(name)) {
    value.input.lastSeen = { text: source.text, at };
  }
  return value;
}

function evaluateParts(parts: readonly WordPart[], run: Run): Value {
  const values = parts.map((part) => evaluatePart(part, run));
  if (values.length === 1) return values[0];
  for (const value of values) run.use(value, "text");
  const texts = values.map(textOf);
  if (texts.includes(undefined)) return undefined;
  const length = texts.reduce((sum, text = "") => sum + text.length, 0);
  return length > MAX_TEXT ? undefined : texts.join("");
}

function evaluatePart(part: WordPart, run: Run): Value {
  switch (part.type) {
    case "DoubleQuoted":
    case "LocaleString":
      return evaluateParts(part.parts, run);
    case "SimpleExpansion":
      return seenAt(part.pos, part.text.slice(1), readVariable(part.text.slice(1), run), run);
    case "ParameterExpansion":
      return seenAt(part.pos, part.parameter, evaluateExpansion(part, run), run);
    case "CommandExpansion":
    case "ProcessSubstitution":
      if (part.script && mayHoldInput(part.text, run)) executeApart(part.script, run);
      return undefined;
    case "ArithmeticExpansion":
      useNamesIn(part.text, run, true);
      return undefined;
    case "BraceExpansion":
    case "ExtendedGlob":
      useNamesIn(part.text, run);
      return undefined;
    default:
      return part.value;
  }
}
