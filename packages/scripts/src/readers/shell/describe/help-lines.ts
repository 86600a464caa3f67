import { fileNameOf, stemOf } from "@sc/core/scripts";

/** A line of help, such as `brew <kind> [cups]   Brews a pot`. */
export interface HelpLine {
  /** The words before the description, less the script's name. A placeholder is one word. */
  readonly words: readonly string[];
  readonly description: string;
  /** Whether the line starts with the script's name, and so shows a whole call. */
  readonly isCall: boolean;
  /** Its place among the lines. */
  readonly order: number;
}

const MAX_LINE = 300;
const PRINTED = /^\s*(?:echo(?: -e)?|printf|log\w*|info) +(["'])(.*)\1/;
const HERE_DOCUMENT = /\bcat\b.*<<-? ?["'\\]?(\w+)/;
const USAGE = /\busage: *([^"]*)/i;
const COLOUR = /\$\{[A-Z_]{1,12}\}|\\(?:033|e)\[[\d;]*m|\\n/g;
const WORD = /<[^<>]*>\S*|\[(?:[^[\]]|\[[^[\]]*\])*\]\S*|\{[^{}]*\}|"[^"]*"|'[^']*'|\S+/g;
const GAP = /\s{2,}(?![\s<[]|--?[a-z])|\t| [-–—#:] |: (?=[A-Z])/;

/** The lines of a script's comments and printed text, and of its examples, that may be help. */
export function readHelpLines(path: string, text: string, examples: readonly string[]): HelpLine[] {
  const names = new Set([fileNameOf(path), stemOf(path)]);
  const lines: HelpLine[] = [];
  const add = (source: string, isUsage: boolean) => {
    const line = source
      .replace(
        /\$\(basename [^()]{1,40}\)|\$\{0[^{}]{0,9}\}|\$\{?(?:SCRIPT_NAME|PROG\w*)\}?/g,
        "$0",
      )
      .replace(COLOUR, "")
      .replaceAll('\\"', '"')
      .trim()
      .replace(/^[-*•] /, "")
      .replace(/^(?:ba)?sh /, "");
    const gap = GAP.exec(line);
    const words = line.slice(0, gap?.index).match(WORD) ?? [];
    const isCall = words[0] === "$0" || names.has(fileNameOf(words[0] ?? "")) || isUsage;
    const description = gap
      ? line.slice(gap.index + gap[0].length).replace(/^[\s#–—-]+(?=\S)/, "")
      : "";
    if (words.length === 0 || !(isCall || description || /[<[]/.test(line))) return;
    lines.push({ words: words.slice(isCall ? 1 : 0), description, isCall, order: lines.length });
  };

  let documentEnd: string | undefined;
  for (const line of text.split("\n")) {
    if (line.length > MAX_LINE) continue;
    // A one-line `case` arm is code. Only a usage message in it is help, and not in a here-document,
    // which may write another script.
    if (/^\s*[\w|-]+\)\s.*;;$/.test(line)) {
      const usage = documentEnd === undefined && USAGE.exec(line)?.[1];
      if (usage) add(usage.replace(/\}(?:$|;.*)|'.*/, ""), true);
      continue;
    }
    if (documentEnd !== undefined && line.trim() === documentEnd) {
      documentEnd = undefined;
      continue;
    }
    const printed = documentEnd === undefined ? printedText(line) : line;
    const usage = /sage:/i.test(line) ? USAGE.exec(printed ?? line)?.[1] : undefined;
    if (usage) add(printed === undefined ? usage.replace(/\}$|'.*/, "") : usage, true);
    else if (printed) add(printed, false);
    if (documentEnd === undefined && line.includes("<<"))
      documentEnd = HERE_DOCUMENT.exec(line)?.[1];
  }
  for (const example of examples) add(`$0 ${example.slice(0, MAX_LINE)}`, false);
  return lines;
}

function printedText(line: string): string | undefined {
  const text = line.trimStart();
  if (text.startsWith("#")) return text.slice(1);
  const [, , printed] = PRINTED.exec(text) ?? [];
  // Help is indented, or names the script. Other output only reports progress.
  return printed && /^\s|sage:|\$0/i.test(printed)
    ? printed.replace(/"\s*(?:>&2)?\s*[;&].*/, "")
    : undefined;
}
