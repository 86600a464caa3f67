// Scalars as YAML's core schema reads them. Throughout, `undefined` means "ask `yaml`".

const WORDS = /^(?:~|null|Null|NULL|true|True|TRUE|false|False|FALSE)$/;
const NUMBER = /^(?:[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?|0o[0-7]+|0x[\da-fA-F]+)$/;
const INFINITE = /^[-+]?\.(?:inf|nan)$/i;
const BLOCK_HEADER = /^([|>])([-+]?) *$/;

/** Matches text that can't start a plain scalar. */
export const INDICATOR = /^(?:[,[\]{}#&*!|>'"%@`]|[-?:](?: |$))/;

/** The number of spaces that `line` starts with. */
export function indentOf(line: string): number {
  let at = 0;
  while (line.charCodeAt(at) === 32) at++;
  return at;
}

/**
 * Removes the spaces at both ends. `trim` would also remove characters that YAML keeps, such as a
 * no-break space.
 */
export function trimSpaces(text: string): string {
  let end = text.length;
  while (end > 0 && text.charCodeAt(end - 1) === 32) end--;
  return text.slice(indentOf(text), end);
}

/** The value of an unquoted scalar. */
export function resolvePlain(text: string): unknown {
  if (NUMBER.test(text)) return Number(text);
  if (text.length > 5) return text;
  if (WORDS.test(text)) return /^[~n]/i.test(text) ? null : /^t/i.test(text);
  return INFINITE.test(text) ? undefined : text;
}

/** Joins lines with a space; each empty line between them gives a line end instead. */
export function foldLines(lines: readonly string[]): string {
  let text = "";
  let gap = "";
  for (const line of lines) {
    if (line === "") gap = gap === " " ? "\n" : gap && `${gap}\n`;
    else {
      text += gap + line;
      gap = " ";
    }
  }
  return text;
}

/** An unquoted scalar: `head`, and the deeper `lines` after it. */
export function readPlain(head: string, lines: readonly string[]): unknown {
  if (INDICATOR.test(head)) return undefined;
  const comment = head.indexOf(" #");
  let text = trimSpaces(comment === -1 ? head : head.slice(0, comment));
  if (lines.length > 0) {
    const more = lines.map(trimSpaces);
    while (more.length > 0 && /^(?:#|$)/.test(more.at(-1) ?? "")) more.pop();
    if (comment !== -1 && more.length > 0) return undefined;
    if (more.some((line) => /^#| #/.test(line))) return undefined;
    text = foldLines([text, ...more]);
  }
  return /:(?:[ \n]|$)/.test(text) ? undefined : resolvePlain(text);
}

/** A `|` or `>` scalar. */
export function readBlockScalar(head: string, lines: readonly string[]): string | undefined {
  const [, style, chomping] = BLOCK_HEADER.exec(head) ?? [];
  const first = lines.find((line) => indentOf(line) < line.length);
  if (style === undefined || chomping === "+" || first === undefined) return undefined;
  const indent = indentOf(first);
  const texts: string[] = [];
  for (const line of lines) {
    const spaces = indentOf(line);
    if (spaces === line.length ? spaces > indent : spaces < indent) return undefined;
    texts.push(line.slice(indent));
  }
  while (texts.at(-1) === "") texts.pop();
  const end = chomping === "-" ? "" : "\n";
  if (style === "|") return texts.join("\n") + end;
  if (texts[0] === "" || texts.some((text) => text.startsWith(" "))) return undefined;
  return foldLines(texts) + end;
}
