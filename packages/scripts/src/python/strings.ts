import { MAX_LENGTH } from "../reading/budget.js";
import { GAP } from "../reading/help-text.js";
import type { Statement } from "./outline.js";
import type { Run } from "./run.js";
import type { Syntax } from "./syntax.js";
import { toRepr, toText, type Value } from "./values.js";

const OPENING = /^([a-z]*)("""|'''|"|')/i;
const ESCAPE = /\\(?:([0-7]{1,3})|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8})|([\s\S]))/g;
const ESCAPED = new Map(
  Object.entries({ n: "\n", t: "\t", r: "\r", a: "\x07", b: "\b", f: "\f", v: "\v", "\n": "" }),
);

export function readString(literal: string): string {
  const [opening = "", prefix = "", quote = ""] = OPENING.exec(literal) ?? [];
  return unescaped(literal.slice(opening.length, -quote.length), prefix);
}

export function readFormatString(node: Syntax, evaluate: (node?: Syntax) => Value): string {
  const [opening = "", prefix = "", quote = ""] = OPENING.exec(node.text) ?? [];
  const between = (from: number, to: number) =>
    unescaped(node.text.slice(from, to).replace(/([{}])\1/g, "$1"), prefix);
  let text = "";
  let at = opening.length;
  for (const field of node.children) {
    if (field.type !== "FormatReplacement") continue;
    const [, expression, extra] = field.children;
    const value = evaluate(expression);
    const show = extra?.text === "!r" ? toRepr : toText;
    const isPlain = field.children.length === 3 || extra?.type === "FormatConversion";
    text += between(at, field.from - node.from) + ((isPlain ? show(value) : undefined) ?? GAP);
    at = field.from - node.from + field.text.length;
    if (text.length > MAX_LENGTH) return GAP;
  }
  return text + between(at, -quote.length);
}

export function docstringOf(block: readonly Statement[] | undefined, run: Run): string | null {
  const source = block?.[0] ? run.sourceOf(block[0]).trimEnd() : "";
  const quote = OPENING.exec(source)?.[2];
  run.budget.spendOnText(source.length);
  return quote && source.endsWith(quote) ? readString(source) : null;
}

/** Python's `%` for strings. `lookUp` gets each field's name, or else its position. */
export function formatPercent(template: string, lookUp: (key: string | number) => Value): string {
  let position = 0;
  const fill = boundedFill();
  return template.replace(/%(?:\((\w*)\))?([-#+ \d.]{0,8})([a-z%])/g, (_, name, width, kind) => {
    if (kind === "%") return "%";
    const value = lookUp(name ?? position++);
    return fill(width ? undefined : kind === "r" ? toRepr(value) : toText(value));
  });
}

/** Python's `str.format`. */
export function formatBraces(template: string, lookUp: (key: string | number) => Value): string {
  let position = 0;
  const fill = boundedFill();
  return template.replace(/\{\{|\}\}|\{([^{}]{0,80})\}/g, (match, key?: string) => {
    if (key === undefined) return match.charAt(0);
    return fill(toText(lookUp(key === "" ? position++ : /^\d+$/.test(key) ? Number(key) : key)));
  });
}

function boundedFill(): (part: string | undefined) => string {
  let length = 0;
  return (part = GAP) => {
    length += part.length;
    return length > MAX_LENGTH ? GAP : part;
  };
}

function unescaped(text: string, prefix: string): string {
  if (!text.includes("\\") || /r/i.test(prefix)) return text;
  return text.replace(ESCAPE, (match, octal, byte, short, long, other?: string) => {
    if (other !== undefined) return ESCAPED.get(other) ?? ("\\'\"".includes(other) ? other : match);
    const code = octal ? Number.parseInt(octal, 8) : Number.parseInt(byte ?? short ?? long, 16);
    return code <= 0x10ffff ? String.fromCodePoint(code) : match;
  });
}
