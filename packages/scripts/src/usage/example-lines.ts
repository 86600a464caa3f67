import { shellTokens, type Token } from "@sc/core/scripts";

/**
 * `shell`: in a block marked as shell, or after a prompt. `told`: inline code after "run" or the
 * like. `code`: any other block or inline code. `prose`: not marked as code at all.
 */
type Place = "shell" | "told" | "code" | "prose";

/** Text from the instructions that may be a command. */
export interface ExampleLine {
  readonly source: string;
  readonly tokens: readonly Token[];
  readonly place: Place;
  /** The comment on the line above. */
  readonly note?: string;
}

const MAX_LENGTH = 4000;
const MAX_CONTINUATIONS = 30;
const FENCE = /^[\s>]*(?:[-*] |\d+\. )?(`{3,}|~{3,}) *([\w-]*)/;
const SHELL = /^(sh|bash|zsh|fish|shell|shell-session|console|terminal|powershell|pwsh|cmd|bat)$/i;
const UNMARKED = /^(|text|txt|plain|plaintext|markdown|md)$/i;
const PROMPT = /^(?:[\w.-]+@[\w.:~/-]+ ?)?[$%>❯] +/;
const LEAD_IN = /^(?:[-*] |\d+\. )?(?:[\w *]{1,30}:\** )?/;
const HERE_DOCUMENT = /<<-? ?["']?([A-Z_]+)["']?(?: |$)/;
const TOLD = /\b(run|runs|running|execute|call|use|invoke)\b[:* ]*$/i;

/** The commands in Markdown, with continued lines joined. Only lines that are `wanted` are split. */
export function exampleLines(markdown: string, wanted: (line: string) => boolean): ExampleLine[] {
  const found: ExampleLine[] = [];
  const lines = markdown.split("\n");
  let fence: { marker: string; place: Place | undefined } | undefined;
  let documentEnd: string | undefined;

  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    if (line.length > MAX_LENGTH) continue;
    const [opening, marker, language = ""] = fenceOf(line);
    if (marker && !line.includes("`", opening?.length)) {
      const place = SHELL.test(language) ? "shell" : UNMARKED.test(language) ? "code" : undefined;
      documentEnd = undefined;
      if (!fence) fence = { marker, place };
      else if (marker.startsWith(fence.marker) && !language) fence = undefined;
      continue;
    }
    if (fence && !fence.place) continue;
    if (documentEnd) {
      if (line.trim() === documentEnd) documentEnd = undefined;
      continue;
    }
    if (fence && line.includes("<<")) documentEnd = HERE_DOCUMENT.exec(line)?.[1];
    if (!wanted(line)) continue;
    if (fence?.place !== "shell" && line.includes("`")) {
      found.push(...inlineCode(line));
    } else {
      const { text, place } = unwrap(line, fence?.place);
      const note = fence && /^\s*# (.*)/.exec(lines[index - 1] ?? "")?.[1];
      const { source, tokens, used } = joinContinued(text, lines, index + 1, place === "prose");
      found.push({ source, tokens, place, note });
      index += used;
    }
  }
  return found;
}

/** A line less its prompt, list marker or label. `block` is the place of its fenced block. */
function unwrap(line: string, block: Place | undefined): { text: string; place: Place } {
  const text = line.trim();
  const isQuotation = !block && text.startsWith(">");
  const prompt = isQuotation ? undefined : PROMPT.exec(text)?.[0];
  if (prompt || block === "shell") return { text: text.slice(prompt?.length), place: "shell" };
  const leadIn = LEAD_IN.exec(text)?.[0];
  if (leadIn) return { text: text.slice(leadIn.length), place: "prose" };
  return { text, place: block ?? (/^( {4}|\t)/.test(line) ? "code" : "prose") };
}

function fenceOf(line: string): readonly (string | undefined)[] {
  return ((line.includes("```") || line.includes("~~~")) && FENCE.exec(line)) || [];
}

function inlineCode(line: string): ExampleLine[] {
  const isTableRow = line.trimStart().startsWith("|");
  return [...line.matchAll(/`([^`]+)`/g)].map(({ 1: code = "", index }) => {
    const source = (isTableRow ? code.replaceAll("\\|", "|") : code).trim().replace(PROMPT, "");
    const place = TOLD.test(line.slice(Math.max(0, index - 16), index)) ? "told" : "code";
    return { source, tokens: shellTokens(source, true), place };
  });
}

/** Adds the lines that a trailing backslash or an open quote carries a command on to. */
function joinContinued(first: string, lines: readonly string[], next: number, isProse: boolean) {
  const alone = { source: first, tokens: shellTokens(first, true), used: 0 };
  let { source, tokens, used } = alone;
  for (; !isProse; used++) {
    const isOpen = tokens.at(-1)?.kind === "open";
    if (!isOpen && !source.endsWith("\\")) break;
    const line = lines[next + used];
    const isOver = used === MAX_CONTINUATIONS || source.length > MAX_LENGTH;
    if (line === undefined || isOver || fenceOf(line).length > 0) {
      return isOpen ? alone : { source, tokens, used };
    }
    const isContinued = source.endsWith("\\");
    source = `${isContinued ? `${source.slice(0, -1).trimEnd()} ` : `${source}\n`}${line.trim()}`;
    if (!isOpen || /['"`)}]/.test(line)) tokens = shellTokens(source, true);
  }
  return { source, tokens, used };
}
