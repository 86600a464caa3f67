// What can be told of JavaScript from its text, with no parser.
import { constant, type Node, UNKNOWN } from "./tree.js";

const VARIABLE = /^(?:export )?(?:const|let|var|import) ?(\{[^{}]*\}|[\w$]+)/;
const LATER_VARIABLE = /,\s*([\w$]+) ?(?:= |,|$)/g;

/** The names that a declaration or an import gives values to. */
export function variablesOf(code: string): string[] | undefined {
  const first = VARIABLE.exec(code)?.[1];
  if (first === undefined) return undefined;
  if (first.startsWith("{"))
    return first.split(",").flatMap((part) => /[\w$]+(?=\s*(?:=|\}|$))/.exec(part)?.[0] ?? []);
  return [
    first,
    ...(/[([{]/.test(code) ? [] : [...code.matchAll(LATER_VARIABLE)].map(([, name = ""]) => name)),
  ];
}

export function labelValue(label: string): Node {
  const written = label.slice("case".length, -1).trim();
  if (/^["'`]/.test(written)) return constant(written.slice(1, -1));
  return written === "undefined"
    ? constant(null)
    : /^[a-z_]\w*$/i.test(written)
      ? { type: "name", name: written }
      : UNKNOWN;
}

/** The comment that ends on the line before this position. */
export function commentAbove(text: string, position: number): string | undefined {
  const end = text.lastIndexOf("\n", position);
  if (end < 0) return undefined;
  if (text.startsWith("*/", end - 2)) return text.slice(text.lastIndexOf("/*", end) + 2, end - 2);
  return /^\s*\/\/(.*)/.exec(text.slice(text.lastIndexOf("\n", end - 1) + 1, end))?.[1];
}
