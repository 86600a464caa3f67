// Finds the fenced code blocks of Markdown, for every package that reads a skill's pages.

/** A fenced code block. Offsets are indexes into the text, and lines count from 1. */
export interface Fence {
  /** All that follows the opening mark, trimmed, such as `bash title="Brew"`. */
  readonly info: string;
  /** The first word of `info` in lower case, such as `bash`. Empty if there is none. */
  readonly language: string;
  /** The line of the opening mark. The code starts on the next line. */
  readonly line: number;
  /** The line of the closing mark, or one past the last line if the block is never closed. */
  readonly endLine: number;
  /** Where the line of the opening mark starts. */
  readonly start: number;
  /** Where the line after the closing mark starts, or the length of the text. */
  readonly end: number;
  /** `text.slice(codeStart, codeEnd)` is the code, with its indentation and its last line break. */
  readonly codeStart: number;
  readonly codeEnd: number;
}

/** Indentation, quotation marks and list markers may come before the mark, as skills are written. */
const FENCE_LINE = /^(?:[ \t>\ufeff]|[-*+] |\d{1,9}[.)] ){0,40}(`{3,}(?!`)|~{3,}(?!~))([^`]*)$/;
const SHELL =
  /^(?:(?:ba|z|fi|da|k)?sh|shell\S*|sh-session|console|terminal|powershell|pwsh|cmd|bat)$/;
const PLAIN = /^(?:|text|txt|plain|plaintext)$/;

/** The fenced blocks of a text with LF or CRLF line ends, in order. The time taken is linear. */
export function findFences(text: string): Fence[] {
  const fences: Fence[] = [];
  const marks = text.includes("~~~") ? /```|~~~/g : /```/g;
  const lineAt = lineCounter(text);
  let open: { mark: string; info: string; start: number; codeStart: number } | undefined;

  function close({ info, start, codeStart }: NonNullable<typeof open>, at: number, end: number) {
    const language = /^[^\s{,]*/.exec(info)?.[0].toLowerCase() ?? "";
    const line = lineAt(start);
    const endLine = lineAt(at) + (at > 0 && text[at - 1] !== "\n" ? 1 : 0);
    fences.push({ info, language, line, endLine, start, end, codeStart, codeEnd: at });
  }

  while (marks.test(text)) {
    const start = text.lastIndexOf("\n", marks.lastIndex - 1) + 1;
    const end = text.indexOf("\n", marks.lastIndex) + 1 || text.length;
    marks.lastIndex = end;
    const [, mark, rest = ""] = FENCE_LINE.exec(text.slice(start, end)) ?? [];
    if (mark === undefined) continue;
    if (open === undefined) {
      open = { mark, info: rest.trim(), start, codeStart: end };
    } else if (mark.startsWith(open.mark) && !/^\s*[\w-]/.test(rest)) {
      close(open, start, end);
      open = undefined;
    }
  }
  if (open) close(open, text.length, text.length);
  return fences;
}

/** Whether a fence's `language` marks commands for a terminal. */
export function isShellLanguage(language: string): boolean {
  return SHELL.test(language);
}

/** Whether a fence's `language` is absent or means plain text. Such a block often holds commands. */
export function isPlainLanguage(language: string): boolean {
  return PLAIN.test(language);
}

/** Gives the line of an offset, counted from 1. It is fastest when the offsets come in order. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let lineStart = 0;
  let nextBreak = text.indexOf("\n");
  return (offset) => {
    if (offset < lineStart) [line, lineStart, nextBreak] = [1, 0, text.indexOf("\n")];
    while (nextBreak >= 0 && nextBreak < offset) {
      line++;
      lineStart = nextBreak + 1;
      nextBreak = text.indexOf("\n", lineStart);
    }
    return line;
  };
}
