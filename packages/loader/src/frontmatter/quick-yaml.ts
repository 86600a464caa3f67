// Loading and warming `yaml` costs several times as much as all the rest of discovery. This reads
// the YAML that people commonly write, and gives `undefined` for all else, valid or not.
import { LIMITS } from "@sc/core/lite";
import { setOwn } from "../values.js";
import { readFlow } from "./quick-flow.js";
import { indentOf, readBlockScalar, readPlain } from "./quick-scalars.js";

const KEY = /^(?:([A-Za-z_$][\w$./-]{0,99}(?: [\w.-]{1,30}){0,9})|"([^"\\]{0,99})"):(?: |$)/;
const NO_KEY = /^(?:null|true|false)$/i;
const ITEM = /^-(?: |$)/;

interface Cursor {
  readonly lines: string[];
  /** The next line to read. */
  at: number;
}

/** The value of a top-level key, given all that follows its colon. */
export function readQuickly(source: string): unknown {
  if (source.includes("\t")) return undefined;
  if (!source.includes("\n")) {
    const head = source.slice(indentOf(source));
    return head === "" || head[0] === "#" ? null : readLeaf(head, []);
  }
  const lines = source.split("\n");
  const cursor = { lines, at: 1 };
  const value = readValue(cursor, lines[0] ?? "", 0, true, 0);
  return nextIndent(cursor) === -1 ? value : undefined;
}

/** Skips blank lines and comments, and returns the next line's indent, or -1 at the end. */
function nextIndent(cursor: Cursor): number {
  for (let line = cursor.lines[cursor.at]; line !== undefined; line = cursor.lines[++cursor.at]) {
    const indent = indentOf(line);
    if (indent < line.length && line[indent] !== "#") return indent;
  }
  return -1;
}

function currentLine(cursor: Cursor, indent: number): string {
  return cursor.lines[cursor.at]?.slice(indent) ?? "";
}

/** What follows a key or a dash at indent `parent`; `rest` is the remainder of that line. */
function readValue(
  cursor: Cursor,
  rest: string,
  parent: number,
  isAfterKey: boolean,
  depth: number,
): unknown {
  if (depth >= LIMITS.schemaDepth) return undefined;
  const head = rest.slice(indentOf(rest));
  if (head !== "" && head[0] !== "#") return readLeaf(head, takeDeeper(cursor, head, parent));

  const from = cursor.at;
  const indent = nextIndent(cursor);
  const line = currentLine(cursor, indent);
  if (indent < parent) return null;
  if (ITEM.test(line) && (indent > parent || isAfterKey)) return readList(cursor, indent, depth);
  if (indent === parent) return null;
  if (KEY.test(line)) return readMap(cursor, indent, depth);
  if (cursor.at++ !== from) return undefined;
  return readLeaf(line, takeDeeper(cursor, line, parent));
}

function readLeaf(head: string, lines: readonly string[]): unknown {
  const first = head[0];
  if (first === "|" || first === ">") return readBlockScalar(head, lines);
  if (first === '"' || first === "'" || first === "{" || first === "[") {
    return readFlow(lines.length === 0 ? head : `${head}\n${lines.join("\n")}`);
  }
  return readPlain(head, lines);
}

/**
 * The continuation lines of a value: blank lines, deeper lines, and a closing bracket at indent
 * `parent`.
 */
function takeDeeper(cursor: Cursor, head: string, parent: number): string[] {
  const { lines, at: from } = cursor;
  for (let line = lines[cursor.at]; line !== undefined; line = lines[++cursor.at]) {
    const indent = indentOf(line);
    if (indent > parent || indent === line.length) continue;
    if (indent === parent && /^ *[\]}] *$/.test(line) && /^[[{]/.test(head)) {
      cursor.at++;
    }
    break;
  }
  return lines.slice(from, cursor.at);
}

function readMap(cursor: Cursor, indent: number, depth: number): unknown {
  const map: Record<string, unknown> = {};
  while (nextIndent(cursor) === indent) {
    const line = currentLine(cursor, indent);
    const match = KEY.exec(line);
    const key = match?.[1] ?? match?.[2];
    if (!match || key === undefined || NO_KEY.test(key) || Object.hasOwn(map, key)) {
      return undefined;
    }
    cursor.at++;
    const value = readValue(cursor, line.slice(match[0].length), indent, true, depth + 1);
    if (value === undefined) return undefined;
    setOwn(map, key, value);
  }
  return nextIndent(cursor) > indent ? undefined : map;
}

function readList(cursor: Cursor, indent: number, depth: number): unknown {
  const list: unknown[] = [];
  while (nextIndent(cursor) === indent && ITEM.test(currentLine(cursor, indent))) {
    const rest = currentLine(cursor, indent + 1);
    const inner = indentOf(rest);
    let item: unknown;
    if (KEY.test(rest.slice(inner))) {
      // Once its dash is replaced by a space, the line parses as the start of an ordinary map.
      cursor.lines[cursor.at] = " ".repeat(indent + 1) + rest;
      item = readMap(cursor, indent + 1 + inner, depth + 1);
    } else {
      cursor.at++;
      item = readValue(cursor, rest, indent, false, depth + 1);
    }
    if (item === undefined) return undefined;
    list.push(item);
  }
  return nextIndent(cursor) > indent ? undefined : list;
}
