import { type Paragraph, readParagraphs } from "./paragraphs.js";

const MAX_LENGTH = 1024;
/**
 * Only the top of the instructions is read. It usually states the purpose, and the Markdown
 * patterns need bounded input.
 */
const SEARCHED = 8192;

const ABOUT =
  /^(?:description|summary|purpose|overview|about|what (?:it|this skill) does|描述|简介|概述)$/i;
const USES = /^(?:(?:key )?features|capabilities|when to use|功能)/i;
const SENTENCE = /\S \S|[\u3040-\u9fff]{4}/;

/** The purpose of a skill, taken from the opening prose and the title of its instructions. */
export function describeBody(content: string): { paragraph?: string; title?: string } {
  const seen: Paragraph[] = [];
  for (const paragraph of readParagraphs(content.slice(0, SEARCHED))) {
    const { text, isOpening, isList, isTagline, heading } = paragraph;
    if (isSentence(text) && !isTagline && (ABOUT.test(heading) || (isOpening && !isList))) {
      const before = seen.at(-1);
      const stop = /[.!?。]$/.test(before?.text ?? "") ? " " : ". ";
      const isLedIn = before?.isTagline && before.isOpening;
      return { paragraph: shorten(isLedIn ? before.text + stop + text : text) };
    }
    seen.push(paragraph);
  }
  const prose = seen.filter(({ text }) => isSentence(text));
  const chosen =
    prose.find(({ isOpening }) => isOpening) ??
    prose.find(({ heading }) => USES.test(heading)) ??
    prose.find(({ text, isList }) => !isList && /[.!。]$/.test(text)) ??
    seen.find(({ text, isOpening }) => isOpening && text !== "");
  return { paragraph: chosen && shorten(chosen.text), title: seen.find((p) => p.heading)?.heading };
}

/** Whether a text has several words and is more than a lead-in to what follows. */
function isSentence(text: string): boolean {
  return SENTENCE.test(text) && (!/[:：]$/.test(text) || /[.!] |。/.test(text));
}

/** Shortens a text to the length that hosts allow, at the end of a sentence where possible. */
function shorten(text: string): string {
  if (text.length <= MAX_LENGTH) return text;
  const head = text.slice(0, MAX_LENGTH - 1).replace(/[\ud800-\udbff]$/, "");
  const end = Math.max(head.lastIndexOf(". "), head.lastIndexOf("。"));
  return end > 0 ? head.slice(0, end + 1) : `${head}…`;
}
