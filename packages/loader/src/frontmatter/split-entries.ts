import type { Report } from "../report.js";
import { countLines } from "../values.js";

/**
 * A top-level key with its unparsed value. Each is parsed alone, so an error loses only that key.
 */
export interface Entry {
  /** Empty for what comes before the first key. */
  readonly key: string;
  /** All between its colon and the next key. */
  readonly source: string;
  readonly line: number;
}

/** The source of a pattern for a key and its colon, at the start of a line. */
export const KEY = /(?:[^\s#?:,[\]{}&*!|>'"%@`-][^\n#]{0,200}?|"[^"\\\n]+"|'[^'\n]+'):(?![^ \t\n])/
  .source;

/** The source of a pattern for the keys that mark a block as a skill's frontmatter. */
export const KNOWN_KEY =
  "(?:name|description|version|metadata|homepage|author|tags|license|requires|allowed-tools|disable-model-invocation)";

const MAX_KEYS = 1000;
const KEY_LINE = new RegExp(`\\n${KEY}`, "g");
const BAD_COLON = new RegExp(`\\n(${KNOWN_KEY})(?:：|:(?![ \\t\\n]|$))`, "g");
/** A no-break space, as text from a web page has, where YAML needs a real one. */
const BAD_SPACE = /\n(?:\u00a0| *(?:-|[\w-]+:)\u00a0| +\u00a0[ \u00a0]*(?:-\s|[\w-]+:))/;
const ODDITY = new RegExp(`^\\n+ |\\n[<=>]{7}|${BAD_COLON.source}|${BAD_SPACE.source}`);

/** The entries of `block`, which starts with the line end before line `firstLine`. */
export function splitEntries(block: string, firstLine: number, report: Report): Entry[] {
  const text = ODDITY.test(block) ? tidy(block, firstLine, report) : block;
  if (/^\s*\{/.test(text)) return [{ key: "", source: text, line: firstLine - 1 }];
  const entries: Entry[] = [];
  let key = "";
  let from = 0;
  let line = firstLine - 1;
  KEY_LINE.lastIndex = 0;
  for (let match = KEY_LINE.exec(text); match; match = KEY_LINE.exec(text)) {
    const name = match[0].slice(1, -1).trimEnd();
    const source = text.slice(from, match.index);
    const isQuoted = name[0] === '"' || name[0] === "'";
    if (isQuoted && isOpenJson(source)) continue;
    if (key !== "" || source !== "") entries.push({ key, source, line });
    line += countLines(source) + 1;
    if (entries.length >= MAX_KEYS) {
      const message = `The frontmatter has over ${MAX_KEYS} keys; the rest were left out.`;
      report({ severity: "error", code: "loader/too-many-keys", message, line });
      return entries;
    }
    key = isQuoted ? name.slice(1, -1) : name;
    from = KEY_LINE.lastIndex;
  }
  entries.push({ key, source: text.slice(from), line });
  return entries;
}

/**
 * Whether `source` is unfinished JSON, in which case a quoted key on the next line belongs to it.
 */
function isOpenJson(source: string): boolean {
  const end = source.slice(-200).trimEnd().at(-1);
  return (end === "{" || end === ",") && source.slice(0, 200).trimStart().startsWith("{");
}

/** Repairs faults that would hide a key from the split. Every line keeps its number. */
function tidy(block: string, firstLine: number, report: Report): string {
  const margin = /^\n+( *)/.exec(block)?.[1] ?? "";
  const lines = block.split("\n");
  const isIndented = lines.every((line) => line.startsWith(margin) || line.trim() === "");
  let side: "ours" | "theirs" | undefined;
  const mend = (original: string, index: number) => {
    const text = isIndented ? original.slice(margin.length) : original;
    const line = firstLine + index - 1;
    if (text.startsWith("<<<<<<<")) {
      const message = "The frontmatter has a merge conflict; its first side was read.";
      report({ code: "loader/merge-conflict", message, hint: "Resolve the conflict.", line });
      side = "ours";
    } else if (side && /^[=|]{7}/.test(text)) side = "theirs";
    else if (side && text.startsWith(">>>>>>>")) side = undefined;
    else if (side !== "theirs") return mendSpaces(`\n${text}`, line, report).slice(1);
    return "";
  };
  return lines.map(mend).join("\n");
}

function mendSpaces(text: string, line: number, report: Report): string {
  const spaced = BAD_SPACE.test(text) ? text.replaceAll("\u00a0", " ") : text;
  const mended = spaced.replace(BAD_COLON, "\n$1: ");
  if (mended !== text) {
    const fault = spaced === text ? 'lacks the ": " after its key' : "has no-break spaces";
    const message = `This line ${fault}; it was read as it was meant.`;
    report({ code: "loader/repaired-yaml", message, hint: 'Write it as "key: value".', line });
  }
  return mended;
}
