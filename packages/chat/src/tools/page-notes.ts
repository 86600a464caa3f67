import { findFences } from "@sc/core/markdown";

const MAX_NOTE_LENGTH = 240;
/** Only the start of a long question is searched for. */
const MAX_QUESTION_LENGTH = 500;
const STEM_LENGTH = 5;
const COMMON_WORDS = new Set(
  "all and any are can did does for from has have how its many much not our please that the their them then this was what when where which who with you your".split(
    " ",
  ),
);
const FRONTMATTER = /^\uFEFF?---\r?\n.*?\n---/s;
const TABLE_RULE = /^\|?[\s:|-]+$/;

/**
 * The few sentences of a skill's page that share the most words with a question. A small model
 * calls a typed tool without reading its page, and would miss the codes and units that it gives.
 */
export function pageNotes(page: string, question: string): string {
  const stems = stemsOf(question);
  const [frontmatter = ""] = FRONTMATTER.exec(page) ?? [];
  // Many pages repeat their description, which says nothing about how to call a tool.
  const sentences = sentencesOf(page.slice(frontmatter.length)).filter(
    ({ text }) => !frontmatter.includes(text),
  );
  const matches = stems.map(
    (stem) => new Set(sentences.filter(({ words }) => words.includes(stem))),
  );
  // A word counts for less the more sentences have it.
  const scored = sentences.map((sentence) => ({
    text: sentence.text,
    score: matches.reduce((sum, found) => sum + (found.has(sentence) ? 1 / found.size : 0), 0),
  }));

  let notes = "";
  for (const { text, score } of scored.sort((a, b) => b.score - a.score)) {
    if (score > 0 && notes.length + text.length < MAX_NOTE_LENGTH) notes += ` ${text}`;
  }
  return notes.trim();
}

/** In scripts that put spaces between words, a stem starts with one, to match only a word's start. */
function stemsOf(question: string): string[] {
  const text = question.slice(0, MAX_QUESTION_LENGTH).toLowerCase();
  const stems = [...new Intl.Segmenter("en", { granularity: "word" }).segment(text)].flatMap(
    ({ segment: word }) => {
      if (/^\p{Script=Han}{2,}$/u.test(word)) return [word];
      const isContent = /^\p{L}{3}/u.test(word) && !COMMON_WORDS.has(word);
      return isContent ? [` ${word.replace(/'s$|(?<=...)s$/, "").slice(0, STEM_LENGTH)}`] : [];
    },
  );
  return [...new Set(stems)];
}

/** The page's prose, list items and table rows. A row is spelled out with its column names. */
function sentencesOf(page: string) {
  const lines = page.split(/\r?\n/);
  for (const { line, endLine } of findFences(lines.join("\n"))) lines.fill("", line - 1, endLine);
  let columns: string[] | undefined;
  const texts = lines.flatMap((line) => {
    if (!line.startsWith("|")) columns = undefined;
    if (line.startsWith("#") || TABLE_RULE.test(line)) return [];
    if (!line.startsWith("|")) return line.replace(/^\s*[-*] /, "").split(/(?<=\.) |(?<=。)/);
    const cells = line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim());
    const row = columns?.map((column, index) => `${column}: ${cells[index] ?? ""}`);
    columns ??= cells;
    return row ? [`${row.join(", ")}.`] : [];
  });
  return [...new Set(texts.map((text) => text.trim()))].map((text) => ({
    text,
    words: ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")}`,
  }));
}
