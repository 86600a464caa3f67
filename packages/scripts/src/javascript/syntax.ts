import { type ParserPlugin, parse } from "@babel/parser";
import type { Statement } from "@babel/types";
import { Unreadable } from "../reading/budget.js";
import type { Source } from "./scope.js";

/** Parses the abridged text if that works, and else the whole, so that errors are the file's own. */
export function parseAbridged(whole: Source, abridge: (text: string) => string) {
  const source = { path: whole.path, text: abridge(whole.text) };
  try {
    return { source, statements: parseSource(source) };
  } catch (error) {
    if (!isSyntaxError(error) || source.text === whole.text) throw error;
    return { source: whole, statements: parseSource(whole) };
  }
}

export function isSyntaxError(error: unknown): boolean {
  return error instanceof Unreadable && error.offset !== undefined;
}

/** `startIndex` is where the text stands in its file. */
export function parseSource({ path, text }: Source, startIndex = 0): Statement[] {
  const plugins: ParserPlugin[] = [];
  if (!/\.[cm]?jsx?$/i.test(path)) plugins.push("typescript", "decorators-legacy");
  if (/\.[jt]sx$/i.test(path)) plugins.push("jsx");
  try {
    return parse(text, {
      plugins,
      startIndex,
      sourceType: "module",
      // These let CommonJS through as well.
      strictMode: false,
      allowReturnOutsideFunction: true,
      allowUndeclaredExports: true,
      attachComment: false,
    }).program.body;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const reason = error.message.replace(/\.? \(\d+:\d+\)$/, "").slice(0, 200);
    throw new Unreadable(`it has a syntax error: ${reason}`, (error as { pos?: number }).pos);
  }
}
