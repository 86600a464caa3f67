import type * as Babel from "@babel/types";
import { type Braces, outline, type Span } from "../../../javascript/outline.js";
import { parseSource } from "../../../javascript/syntax.js";

/** What comes before a brace that opens code, and not an object or a type. */
const BEFORE_CODE =
  /(?:[)}]|=>|\belse|\btry|\bcatch|\bfinally|\bdo|\bclass [\w. ]+|\): ?[\w<>[\]|, ]*[\w>\]])\s*$/;
const LOOP = "for(;;)";

/** A JavaScript or TypeScript file, of which one statement is parsed at a time. */
export class JavaScriptSource {
  readonly text: string;
  readonly file: Braces;
  readonly #path: string;
  /** The blocks that were left out of parsed statements, by the position of their closing brace. */
  readonly #skipped = new Map<number, Braces>();

  constructor(path: string, text: string) {
    this.#path = path;
    this.text = text.startsWith("#!") ? `//${text.slice(2)}` : text;
    this.file = outline(this.text);
  }

  /** A statement of `block`, with the code between its braces left out. Its offsets are the file's. */
  parse({ from, to }: Span, block: Braces): Babel.Node | undefined {
    const { text } = this;
    let source = "";
    const blank = (inner: Braces) => {
      const isCode =
        inner.from === from + 1 ||
        BEFORE_CODE.test(text.slice(Math.max(from, inner.from - 80), inner.from - 1));
      if (!isCode) inner.inner.forEach(blank);
      else if (inner.to - inner.from >= 4) {
        this.#skipped.set(inner.to, inner);
        source += `${text.slice(from + source.length, inner.from)}/*${" ".repeat(inner.to - inner.from - 4)}*/`;
      }
    };
    for (const inner of block.inner) if (inner.from > from && inner.to < to) blank(inner);
    source += text.slice(from + source.length, to);
    // The parser refuses a `break` that has no loop around it.
    const needsLoop =
      from >= LOOP.length && /^if\b/.test(source) && /\b(?:break|continue)\b/.test(source);
    const [statement] = parseSource(
      { path: this.#path, text: needsLoop ? LOOP + source : source },
      from - (needsLoop ? LOOP.length : 0),
    );
    return needsLoop && statement?.type === "ForStatement" ? statement.body : statement;
  }

  /** The contents of a block or a `switch`, if they were left out when it was parsed. */
  skippedIn(node: Babel.Node): Braces | undefined {
    return this.#skipped.get((node.end ?? 0) - 1);
  }
}
