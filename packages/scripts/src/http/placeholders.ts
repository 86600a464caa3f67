import { MARK } from "./expansions.js";

const BRACKETED =
  /\{\{ ?([\w.-]{1,40}) ?\}\}|\{([A-Za-z_][\w.-]{0,40})\}|<([\p{L}_][\p{L}\d_ .-]{0,40})>/u;
const NOUNS =
  "ID|UUID|GUID|KEY|TOKEN|SECRET|PASSWORD|NAME|SLUG|HANDLE|ADDRESS|HASH|URL|URI|EMAIL|NUMBER|CODE|PATH|QUERY|TERM|DATE|HERE";
const CAPITALS = new RegExp(
  `(?<![A-Za-z\\d_$%])(YOUR_[A-Z\\d_]{1,40}|[A-Z][A-Z\\d_]{0,40}_(?:${NOUNS})|[A-Z]{3,12}ID(?<!VALID|PAID|ROID|RID|LIQUID|SOLID|RAPID)|(?<=^|/|=|@)(?<!//)your[_-][a-z\\d_-]{1,40}(?=$|/))(?![A-Za-z\\d_])`,
);
/** In a path, a word in capitals stands for a value even without an underscore. */
const IN_PATH = new RegExp(
  `(?<=/):([A-Za-z_]\\w{0,40})|\\[([A-Za-z_][\\w-]{0,40})\\]|(?<=/)(${NOUNS}|OWNER|REPO|ORG|USER|USERNAME|PROJECT|SYMBOL|DOMAIN|CITY)(?![\\w-])`,
);

const SAMPLE_SECRET =
  /xxx|\.\.\.|…|your|abc123|^(?:my|api)?[_-]?(?:key|token|secret|pass(?:word)?|user(?:name)?)$/i;
/** Most texts have none of these, and so no placeholder. */
const PREFILTER = /[\ue000{<[:]|[A-Z]{2}|your/;

const join = (...patterns: RegExp[]) =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "gu");
const ANYWHERE = join(MARK, BRACKETED, CAPITALS);
const PATTERNS = { text: ANYWHERE, path: join(ANYWHERE, IN_PATH) };

/** Fixed text, an expansion by its index, or a placeholder by its name. */
export type Part = string | { readonly index: number } | { readonly placeholder: string };

/** Splits a text at its expansions, and at placeholders such as `{id}`, `<id>` and `POT_ID`. */
export function splitPlaceholders(text: string, place: keyof typeof PATTERNS = "text"): Part[] {
  if (!PREFILTER.test(text)) return text === "" ? [] : [text];
  const parts: Part[] = [];
  let end = 0;
  for (const match of text.matchAll(PATTERNS[place])) {
    const [whole, index, ...names] = match;
    const placeholder = names.find((name) => name !== undefined) ?? "";
    if (isSyntax(text, whole, placeholder, match.index)) continue;
    if (match.index > end) parts.push(text.slice(end, match.index));
    parts.push(index === undefined ? { placeholder } : { index: Number(index) });
    end = match.index + whole.length;
  }
  return end < text.length ? [...parts, text.slice(end)] : parts;
}

/** Whether the brackets belong to the text's own language: an HTML tag, or GraphQL's `pot {id}`. */
function isSyntax(text: string, whole: string, name: string, at: number): boolean {
  if (whole.startsWith("<")) return /^(?:br|hr)$/.test(name) || text.includes(`</${name}>`);
  return whole.startsWith("{") && isGraphQl(text) && text[at - 1] !== '"';
}

export function isGraphQl(text: string): boolean {
  return /^\s*(?:(?:query|mutation)\b[^{]{0,500}\{|\{\s*\w+\s*[({]|\{ \w)/.test(text);
}

/** Whether a value only shows where a key goes, as `sk_xxx`, `...` and `your-key` do. */
export function isSampleSecret(value: string): boolean {
  return /^[A-Z_]{3,}$/.test(value) || SAMPLE_SECRET.test(value);
}
