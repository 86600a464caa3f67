/** Stands in a text for a part that only running the script would tell. */
export const GAP = "\uffff";

const ASIDE_WITH_GAP = new RegExp(` ?\\([^()${GAP}]{0,80}${GAP}[^()]{0,80}\\)`, "g");

/** A description without its margin; `undefined` where it is no text or says nothing. */
export function tidyDescription(text: unknown): string | undefined {
  const [first, ...rest] = closeGaps(text).split("\n");
  return `${first}\n${dedent(rest.join("\n"))}`.trim() || undefined;
}

/** Help as one line: argument parsers rewrap it, so its line breaks mean nothing. */
export function tidyHelp(text: unknown): string | undefined {
  return closeGaps(text).replace(/\s{2,}|[^\S ]/g, " ") || undefined;
}

/** Removes the indentation that all lines share. */
export function dedent(text: string): string {
  const lines = text.split("\n");
  let margin = Number.POSITIVE_INFINITY;
  for (const line of lines) if (line.trim()) margin = Math.min(margin, line.search(/\S/));
  return lines.map((line) => line.slice(margin)).join("\n");
}

/** An aside such as "(default: …)" is dropped where its point is unknown; other gaps show as "…". */
function closeGaps(text: unknown): string {
  if (typeof text !== "string") return "";
  if (!text.includes(GAP)) return text.trim();
  const kept = text.replace(ASIDE_WITH_GAP, "").trim();
  return kept.replaceAll(GAP, "").trim() && kept.replaceAll(GAP, "…");
}
