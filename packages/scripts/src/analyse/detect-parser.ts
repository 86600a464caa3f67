import type { ParserKind } from "@sc/core/scripts";

const JAVASCRIPT = /\.(?:[cm]?[jt]s|[jt]sx)$/i;
const PYTHON_SHEBANG = /^#!.{0,200}\b(?:python|uv\b)/;
const NODE_SHEBANG = /^#!.{0,200}\b(?:node|tsx|bun|deno)\b/;
const COMMANDER_IMPORT =
  /["'](?:(?:npm:)?commander(?:@[^"'\n]{1,30})?|@commander-js\/extra-typings)["']/;

/** Which library a script parses its arguments with, judged by a glance that loads no parser. */
export function detectParser(path: string, text: string): ParserKind | undefined {
  if (JAVASCRIPT.test(path) || NODE_SHEBANG.test(text)) {
    const isProgram = COMMANDER_IMPORT.test(text) && /(?<!JSON)\.parse(?:Async)?\(/.test(text);
    return isProgram ? "commander" : undefined;
  }
  if (!/\.pyw?$/i.test(path) && !PYTHON_SHEBANG.test(text)) return undefined;
  const makesParser = text.includes("ArgumentParser") && text.includes("argparse");
  // A module that only builds a parser for others is no program.
  return makesParser && /\.parse_\w{0,20}args\b|__main__/.test(text) ? "argparse" : undefined;
}
