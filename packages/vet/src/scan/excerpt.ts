const LONGEST = 140;
/** Control and formatting characters, and line separators, which could steer a terminal or hide text. */
const UNPRINTABLE = /[\p{C}\p{Zl}\p{Zp}\p{Variation_Selector}]/gu;
/** The value after a name such as `API_KEY`, and any long run that could be a token. */
const SECRET =
  /(?<=(?:key|token|secret|bearer)["']?(?: ?[:=] ?| )["']?)[\w+/-]{12,}|(?=[\w+-]{0,31}\d)[\w+-]{32,}/gi;

/** A skill's text, made short and fit to print: one line, with nothing invisible and no token. */
export function printableExcerpt(text: string): string {
  const masked = text.replace(/[ \t]+/g, " ").replace(SECRET, "…");
  const shown = masked.replace(UNPRINTABLE, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
  return shown.length > LONGEST ? `${[...shown].slice(0, LONGEST).join("")}…` : shown;
}
