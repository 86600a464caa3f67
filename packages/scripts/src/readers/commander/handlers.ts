const HANDLER_START = /\.action\([^\n]{0,200}\{\n+([ \t]+)/g;
const DECLARES = /\.(?:command|option|requiredOption|arguments?|action|add[A-Z]\w{0,10})\(/;

/**
 * The source with the bodies of its `.action(…)` handlers emptied. They are most of a program, run
 * only after the arguments are parsed, and are found here by their indentation alone: a body that
 * does not end in a brace, or that seems to declare anything, is kept.
 */
export function withoutHandlers(text: string): string {
  let result = "";
  let from = 0;
  HANDLER_START.lastIndex = 0;
  for (let match = HANDLER_START.exec(text); match; match = HANDLER_START.exec(text)) {
    const [opening, margin = ""] = match;
    const start = match.index + opening.length - margin.length;
    let end = start;
    while (text[end] === "\n" || text.startsWith(margin, end)) {
      end = text.indexOf("\n", end) + 1 || text.length;
    }
    HANDLER_START.lastIndex = end;
    const isClosed = /^\s*\}/.test(text.slice(end, end + margin.length + 1));
    if (!isClosed || DECLARES.test(text.slice(start, end))) continue;
    result += text.slice(from, start);
    from = end;
  }
  return result + text.slice(from);
}
