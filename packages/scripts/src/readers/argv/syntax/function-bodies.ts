/** At the left margin, a line that opens a function's or a class's body. */
const OPENING =
  /^(?:export )?(?:(?:async )?function\b|class |const \w+ = (?:async )?\()[^\n]{0,300}\{\n/gm;

/**
 * The source with the bodies of its top-level functions and classes turned to spaces, so that every
 * offset stays. They are most of a script, and few of them see its arguments. A body is found by its
 * indentation alone, and is kept if anything inside it stands at the margin.
 */
export function withoutFunctionBodies(text: string): string {
  const margin = /^[^\s]/gm;
  let result = "";
  OPENING.lastIndex = 0;
  for (let match = OPENING.exec(text); match; match = OPENING.exec(text)) {
    const start = match.index + match[0].length;
    margin.lastIndex = start;
    let end = margin.exec(text)?.index ?? text.length;
    // The text of a template may stand at the margin.
    while (
      end < text.length &&
      !/^\};?\n?$/.test(text.slice(end, end + 3).replace(/\n.*/s, "\n"))
    ) {
      if (text.slice(start, end).split("`").length % 2 === 1 || end - start > 20_000) break;
      end = margin.exec(text)?.index ?? text.length;
    }
    const isBody = /(?:\)(?::[^=]*[^:<|&, ])?|=>|^(?:export )?class .*) *\{\n$/.test(match[0]);
    const isClosed = text[end] === "}" && text.slice(start, end).split("`").length % 2 === 1;
    if (isBody && isClosed) result += text.slice(result.length, start) + " ".repeat(end - start);
    OPENING.lastIndex = end;
  }
  return result + text.slice(result.length);
}
