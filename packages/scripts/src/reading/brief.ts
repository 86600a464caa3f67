/** `text` on one line. If that is too long: the sentences that fit, else the words that do. */
export function brief(text: string, maxLength: number): string {
  const line = text
    .slice(0, maxLength * 4)
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
  if (line.length <= maxLength) return line;
  const head = line.slice(0, maxLength).replace(/[\ud800-\udbff]$/, "");
  const stop = Math.max(head.lastIndexOf(". "), head.lastIndexOf("。"));
  if (stop > maxLength / 5) return head.slice(0, stop + 1);
  const space = head.lastIndexOf(" ");
  return `${space > maxLength / 2 ? head.slice(0, space) : head}…`;
}

/** `text` with a full stop, unless it has an ending of its own. */
export function sentence(text: string): string {
  return text === "" || /[.!?:…。！？]$/.test(text) ? text : `${text}.`;
}
