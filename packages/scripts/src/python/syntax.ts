import type { TreeCursor } from "@lezer/common";
import { parser } from "@lezer/python";
import { parsePlainStatement } from "./plain-statement.js";

/** A node of Lezer's tree, as plain data. Punctuation is kept, and comments are not. */
export interface Syntax {
  /** The grammar's name for it, such as `CallExpression`, `(` or `in`. */
  readonly type: string;
  readonly text: string;
  readonly from: number;
  readonly children: readonly Syntax[];
}

/** A longer statement, such as a table of data, is left unread. */
export const MAX_STATEMENT = 100_000;

const strictParser = parser.configure({ strict: true });
/** Strings and comments are matched only so that they are passed over. */
const RESPELLABLE =
  /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*|(?<![\w.])(\d[\d_]*)\.(?!\d)|(\blambda\b[\w ,*/]{0,200}):/g;
/** Other valid Python that @lezer/python 1.1 refuses: starred targets, bare `yield`, and more. */
const BEYOND_GRAMMAR = /\bfor [\w ,]{0,80}\*|\[\*|\byield\b|:=|\bt["']/;
const NO_CHILDREN: readonly Syntax[] = [];

/** Parses one statement; `undefined` where it is not Python. */
export function parseStatement(source: string): Syntax | undefined {
  if (source.length > MAX_STATEMENT) return undefined;
  const syntax = parsePlainStatement(source) ?? tryParse(source);
  if (syntax) return syntax;
  const respelled = respell(source);
  return respelled === source ? undefined : tryParse(respelled);
}

/** Whether a statement that did not parse may be valid all the same. */
export function isBeyondGrammar(source: string): boolean {
  return source.length > MAX_STATEMENT || BEYOND_GRAMMAR.test(source);
}

/** Splits nodes at their commas, as in an argument list. */
export function splitAtCommas(nodes: readonly Syntax[]): Syntax[][] {
  const groups: Syntax[][] = [];
  let group: Syntax[] | undefined;
  for (const node of nodes) {
    if (node.type === ",") group = undefined;
    else if (group) group.push(node);
    else {
      group = [node];
      groups.push(group);
    }
  }
  return groups;
}

/** The children between a node's brackets. */
export function inside(node: Syntax | undefined): readonly Syntax[] {
  return node?.children.slice(1, -1) ?? NO_CHILDREN;
}

function tryParse(source: string): Syntax | undefined {
  try {
    const cursor = strictParser.parse(`${source}\n`).cursor();
    return cursor.firstChild() ? toSyntax(cursor, source) : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Says `1.` and `lambda a, /:` in words that the grammar accepts. */
function respell(source: string): string {
  return source.replace(RESPELLABLE, (match, digits?: string, parameters?: string) => {
    if (digits) return `${digits}.0`;
    return parameters ? `${parameters.replace(/, ?\/|, ?$/g, "")}:` : match;
  });
}

function toSyntax(cursor: TreeCursor, source: string): Syntax {
  const { name: type, from, to } = cursor;
  let children = NO_CHILDREN;
  if (type !== "String" && cursor.firstChild()) {
    const found: Syntax[] = [];
    do {
      if (cursor.name !== "Comment") found.push(toSyntax(cursor, source));
    } while (cursor.nextSibling());
    cursor.parent();
    children = found;
  }
  return { type, text: source.slice(from, to), from, children };
}
