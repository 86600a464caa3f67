/** A piece of a shell command. `open` is a quote that is never closed, and comes last. */
export interface Token {
  readonly kind: "word" | "operator" | "comment" | "open";
  /** A word's is what a program would receive: quotes removed, nothing expanded. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const BLANKS = " \t\r\n";
const OPERATORS = "|&;<>";
const PLAIN = /[^ \t\r\n|&;<>'"\\$`[]+/y;
const SPECIAL = /[\t\r\n|&;<>'"\\$`[#]/;
const PLACEHOLDER = /<[^\s<>(&][^<>\n]{0,80}>|\[[^[\]\n'"]{1,80}\]/y;
const OPERATOR = /[|&;<>]+/y;
const CONTINUATION = /\\\r?\n/y;
const DOLLAR_ESCAPE = /\\(x[\da-fA-F]{1,2}|u[\da-fA-F]{4}|[0-7]{1,3}|[abefnrtv\\'"])/g;
const CONTROLS: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  e: "\x1b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/**
 * Splits text by the quoting rules of a POSIX shell. `$(…)`, `${…}` and backquotes stay as written,
 * within one word. With `placeholders`, so do a manual's `<kind of tea>` and `[hot|cold]`.
 */
export function shellTokens(source: string, placeholders = false): Token[] {
  if (!SPECIAL.test(source)) return plainWords(source);
  const tokens: Token[] = [];
  const matchAt = (pattern: RegExp, index: number) => {
    pattern.lastIndex = index;
    return pattern.test(source) ? pattern.lastIndex : undefined;
  };
  const placeholderAt = (index: number) => (placeholders ? matchAt(PLACEHOLDER, index) : undefined);
  const endsWord = (index: number) =>
    BLANKS.includes(source.charAt(index)) ||
    (OPERATORS.includes(source.charAt(index)) && !placeholderAt(index));

  /** The text of the part of a word at `at`, and where it ends; nothing if it is never closed. */
  function readPart(at: number): [text: string, end: number] | undefined {
    const plain = matchAt(PLAIN, at) ?? placeholderAt(at);
    if (plain) return [source.slice(at, plain), plain];
    const [char, next = ""] = [source.charAt(at), source[at + 1]];
    if (char === "\\") {
      const joined = matchAt(CONTINUATION, at);
      return joined ? ["", joined] : [next || char, at + 1 + next.length];
    }
    const opener = char === "$" && next && "'({".includes(next) ? at + 1 : at;
    if (opener === at && !"'\"`".includes(char)) return [char, at + 1];
    const close = closerOf(source, opener, source[at] !== "'");
    if (close === undefined) return undefined;
    const inner = source.slice(opener + 1, close);
    if (char === "'") return [inner, close + 1];
    if (char === '"') return [inner.replace(/\\(?:\r?\n|([$`"\\]))/g, "$1"), close + 1];
    if (source[opener] === "'") return [inner.replace(DOLLAR_ESCAPE, decodeEscape), close + 1];
    return [source.slice(at, close + 1), close + 1];
  }

  for (let at = 0; at < source.length; ) {
    const start = at;
    const char = source.charAt(at);
    const skipped = BLANKS.includes(char) ? at + 1 : char === "\\" && matchAt(CONTINUATION, at);
    if (skipped) {
      at = skipped;
    } else if (char === "#" || endsWord(at)) {
      const end = char === "#" ? source.indexOf("\n", at) : (matchAt(OPERATOR, at) ?? -1);
      at = end < 0 ? source.length : end;
      const kind = char === "#" ? "comment" : "operator";
      tokens.push({ kind, text: source.slice(start, at), start, end: at });
    } else {
      let text = "";
      while (at < source.length && !endsWord(at)) {
        const part = readPart(at);
        if (!part) {
          tokens.push({ kind: "open", text: source.slice(at), start: at, end: source.length });
          return tokens;
        }
        text += part[0];
        at = part[1];
      }
      tokens.push({ kind: "word", text, start, end: at });
    }
  }
  return tokens;
}

/** Most commands are only words and spaces, and this splits them several times faster. */
function plainWords(source: string): Token[] {
  const tokens: Token[] = [];
  let start = 0;
  for (const text of source.split(" ")) {
    if (text !== "") tokens.push({ kind: "word", text, start, end: start + text.length });
    start += text.length + 1;
  }
  return tokens;
}

function closerOf(source: string, opener: number, hasEscapes: boolean): number | undefined {
  const open = source[opener];
  const close = open === "(" ? ")" : open === "{" ? "}" : open;
  for (let at = opener + 1, depth = 1; at < source.length; at++) {
    if (source[at] === "\\" && hasEscapes) at++;
    else if (source[at] === close && --depth === 0) return at;
    else if (source[at] === open) depth++;
  }
  return undefined;
}

function decodeEscape(_: string, code: string): string {
  if (/^[xu]/.test(code)) return String.fromCharCode(Number.parseInt(code.slice(1), 16));
  if (/^\d/.test(code)) return String.fromCharCode(Number.parseInt(code, 8));
  return CONTROLS[code] ?? code;
}
