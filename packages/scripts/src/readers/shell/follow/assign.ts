import type { Assignment } from "unbash";
import { evaluate, evaluateAll, joined } from "./expand.js";
import type { Run } from "./run.js";
import { isReference, isWords, type Reference, type Value } from "./values.js";

/** Follows `name=value`, `name+=value` and `name=(…)`. */
export function assign(node: Assignment, run: Run): void {
  const { name, value: source, append, index, text } = node;
  const isArray = source.type === "ArrayValue";
  if (run.isInLoop && grows(node)) {
    const items = isArray ? source.elements.filter((word) => !word.text.includes(name)) : [source];
    if (items.length === 1) run.appended = { name, form: isArray ? "list" : "text" };
  }
  const whole = isArray ? evaluateAll(source.elements, run) : evaluate(source, run);
  const value = isWords(whole) && !isArray ? joined(whole, run) : whole;
  if (append || index) {
    // A list that a loop collects is read only where the script expands it.
    if (run.appended?.name !== name || !run.isInLoop) run.use(value, "list");
    if (!isReference(run.variables.get(name))) run.set(name, undefined);
    return;
  }
  if (value === undefined && text.includes("$(")) nameSource(name, text, run);
  store(name, value, run);
}

/** Whether the new value holds the old one, as in `text="$text $1"`. */
function grows({ name, append, index, text }: Assignment): boolean {
  if (append || index) return true;
  return (
    text.includes(name, name.length) && new RegExp(`\\$\\{?${name}\\b(?!:?[%#/,^-])`).test(text)
  );
}

/** Sets a variable. Where the code may not run, the variable keeps any input that it held. */
export function store(name: string, value: Value, run: Run): void {
  const old = run.variables.get(name);
  if (isReference(value)) {
    noteName(value, name, run);
    const replacesDefault = (!run.isCertain || run.isInLoop) && run.variables.has(name);
    if (replacesDefault && isReference(old) && old.input !== value.input && !run.isInLoop) {
      old.input.isUsed = value.input.isUsed = true;
    }
    const hasFallback = replacesDefault && old !== "" && !isSame(old, value);
    if (hasFallback && typeof old === "string") value.input.default ??= old;
    if (hasFallback) value.input.isOptional = true;
    run.set(name, hasFallback ? { ...value, hasFallback } : value);
  } else if (run.isCertain || isWords(value)) {
    if (isWords(value) && value.from !== undefined) run.rest(value.from, "list").name ??= name;
    run.set(name, value);
  } else if (isReference(old)) {
    run.set(name, { ...old, hasFallback: true });
  } else if (!isWords(old)) {
    run.set(name, old === value ? old : undefined);
  }
}

/** Makes a variable local to the function at hand. */
export function declareLocal(name: string, run: Run): void {
  const hidden = run.frames.at(-1)?.hidden;
  if (hidden && !hidden.has(name)) hidden.set(name, run.variables.get(name));
}

function isSame(old: Value, { input }: Reference): boolean {
  return isReference(old) && old.input === input;
}

function noteName({ input }: Reference, name: string, run: Run): void {
  if (run.frames.some(({ isHelper }) => isHelper) || run.isInSubstitution)
    input.helperName ??= name;
  else input.name ??= name;
  input.isAlwaysRead ||= run.isCertain;
  if (run.dispatched.size > 0 || run.start === 0) input.isStored = true;
}

/** In `folder=$(realpath "$1")`, the variable says something of what `$1` is. */
function nameSource(name: string, text: string, run: Run): void {
  const [, index] = /^\w+="?\$\([\w -]{1,30} "?\$\{?([1-9])\b[^$]*$/.exec(text) ?? [];
  const source = index && !text.includes("curl") && run.wordAt(run.args, Number(index) - 1);
  if (source && isReference(source)) source.input.helperName ??= name;
}
