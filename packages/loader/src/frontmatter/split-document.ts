import type { Report } from "../report.js";
import { countLines } from "../values.js";
import { KEY, KNOWN_KEY } from "./split-entries.js";

/** A skill file in its two parts. */
export interface SkillDocument {
  /** The frontmatter, from the line end before its first line; absent if there is none. */
  readonly block?: string;
  readonly blockLine: number;
  readonly content: string;
  readonly contentLine: number;
}

/** Where frontmatter starts. */
interface Opening {
  /** The offsets of its fence and of the line end after that; -1 before the first line. */
  readonly start: number;
  readonly end: number;
  readonly fence: "dashes" | "code" | "none";
}

const FENCE = /^[ \t]{0,3}(?:-{3,}|[—–]-{0,2})[ \t]*$/;
const CLOSING = /\n(?:-{3,}|\.\.\.|[—–]-{0,2})[ \t]*(?=\n|$)/g;
const CLOSING_CODE = /\n(?:---|```)[ \t]*(?=\n|$)/g;
const ANY_KEY = new RegExp(`(?:^|\\n)[ \\t]*(?:\\{|${KNOWN_KEY}[:：])|\\n[\\w"'-]+:\\s`, "i");
const OWN_KEY = /^(?:name|description)[:：]/i;
const KNOWN_KEY_LINE = new RegExp(`\\n${KNOWN_KEY}:`);
/**
 * Matches text that must be Markdown and not YAML: an unindented line after a blank line or a
 * heading.
 */
const BODY_LINE = new RegExp(`\\n(?:#[^\\n]*)?\\n(?!${KEY})[^\\s#?:&!<=>"'\\]}-]`);
/** Where frontmatter that has no closing fence is taken to end. */
const LOOSE_END = new RegExp(
  `\\n(?![ \\t]*\\n|[ \\t\\]}]|(?<!\\n\\n)(?:- |[\\w."-]+:\\s)|${KNOWN_KEY}[:：])|\\n[ \\t]+---(?=\\n)`,
  "g",
);
const LINES_ABOVE = 12;

/**
 * Splits `text`, which has `\n` line ends, into frontmatter and body. A missing or misplaced fence
 * is tolerated.
 */
export function splitDocument(text: string, report: Report): SkillDocument {
  const opening: Opening | undefined = text.startsWith("---\n")
    ? { start: 0, end: 3, fence: "dashes" }
    : findOpening(text);
  if (opening === undefined) return withContent(text, 0, undefined, 1);

  const from = Math.max(opening.end, 0);
  const closing = opening.fence === "code" ? CLOSING_CODE : CLOSING;
  closing.lastIndex = from;
  const fence = closing.exec(text);
  let block = text.slice(from, fence?.index);
  let end = fence ? fence.index + fence[0].length : text.length;
  const isClosed = fence !== null && opening.fence !== "none" && !holdsBody(block);
  if (!isClosed) {
    LOOSE_END.lastIndex = 1;
    const loose = LOOSE_END.exec(block);
    if (loose && block.slice(loose.index).trim() !== "") {
      block = block.slice(0, loose.index);
      end = from + loose.index + loose[0].length;
    }
  }
  // Two Markdown rules with prose between them are not frontmatter.
  if (!ANY_KEY.test(block) && (!isClosed || /\n[^#\s]|\n +[^#\s]/.test(block))) {
    return withContent(text, 0, undefined, 1);
  }

  const blockLine = opening.end === 3 ? 2 : countLines(text, 0, opening.end + 1) + 1;
  if (!isClosed || opening.fence !== "dashes") reportFence(opening, blockLine, report);

  if (opening.fence === "code" && text.startsWith("\n```\n", end)) end += 4;
  const document = withContent(text, end, opening.end < 0 ? `\n${block}` : block, blockLine);
  return opening.start === 0
    ? document
    : withTextAbove(document, text.slice(0, opening.start), report);
}

/** Looks for frontmatter under blank lines, a title or a little text, or with no dashes. */
function findOpening(text: string): Opening | undefined {
  const blank = text.length - text.trimStart().length;
  let start = text.lastIndexOf("\n", blank) + 1;
  const lines = text.slice(start, start + 4096).split("\n", LINES_ABOVE * 2);
  let isTop = true;
  let hasHeading = false;
  for (const [index, line] of lines.slice(0, LINES_ABOVE).entries()) {
    const end = start + line.length;
    const next = lines.slice(index + 1).find((later) => later.trim() !== "") ?? "";
    if (FENCE.test(line) && (index === 0 || OWN_KEY.test(next))) {
      return { start, end, fence: "dashes" };
    }
    if (/^(?:```|~~~)/.test(line)) {
      // Under a heading, such a block is more likely an example than the skill's frontmatter.
      const isOwn = index === 0 || (/^```ya?ml$/.test(line) && next === "---" && !hasHeading);
      const isWrapper = isOwn && (OWN_KEY.test(next) || next === "---");
      return isWrapper ? { start, end: next === "---" ? end + 4 : end, fence: "code" } : undefined;
    }
    if (isTop && /^(?:name|description): /.test(line)) {
      return { start, end: start - 1, fence: "none" };
    }
    hasHeading ||= line.startsWith("#");
    isTop &&= /^(?:#|\s*$)/.test(line);
    start = end + 1;
  }
  return undefined;
}

/** Whether the block ran on into the instructions, to end at a Markdown rule among them. */
function holdsBody(block: string): boolean {
  const body = block.search(BODY_LINE);
  if (body === -1) return false;
  const rest = block.slice(body);
  return /\n(?:```|#+ )/.test(rest) || !KNOWN_KEY_LINE.test(rest);
}

function reportFence({ fence }: Opening, blockLine: number, report: Report): void {
  if (fence === "dashes") {
    report({
      code: "loader/unclosed-frontmatter",
      message: 'The frontmatter has no closing "---" fence; the keys at its top were read.',
      hint: 'Add a line with "---" after the last key.',
      line: blockLine - 1,
    });
  } else {
    report({
      code: "loader/unfenced-frontmatter",
      message: 'The file does not open with a "---" fence; the keys at its top were read.',
      hint: 'Put the keys first, between two lines with "---".',
      line: blockLine,
    });
  }
}

function withContent(
  text: string,
  from: number,
  block: string | undefined,
  blockLine: number,
): SkillDocument {
  let start = from;
  while (text.charCodeAt(start) === 10) start++;
  const contentLine = countLines(text, 0, start) + 1;
  return { block, blockLine, content: text.slice(start), contentLine };
}

/** A lone title above the frontmatter is dropped; anything more belongs to the instructions. */
function withTextAbove(document: SkillDocument, above: string, report: Report): SkillDocument {
  const text = above.trim();
  if (text === "" || (text.startsWith("#") && !text.includes("\n"))) return document;
  report({
    code: "loader/text-before-frontmatter",
    message: "There is text above the frontmatter; it was read as part of the instructions.",
    hint: "Move the frontmatter to the top, where hosts look for it.",
    line: 1,
  });
  const contentLine = Math.max(1, document.contentLine - countLines(text) - 2);
  return { ...document, content: `${text}\n\n${document.content}`, contentLine };
}
