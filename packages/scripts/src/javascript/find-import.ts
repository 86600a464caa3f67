import { join } from "node:path";
import type { Source } from "./scope.js";

const ENDINGS = [".ts", ".js", ".mjs", ".cjs", "/index.ts", "/index.js"];

/** The file that a relative import names, found as Node or TypeScript would find it. */
export function findImport(
  specifier: string,
  importer: string,
  read: (path: string) => string | undefined,
): Source | undefined {
  const named = join(importer, "..", specifier);
  const typed = named.replace(/\.([cm]?)js$/, ".$1ts");
  const exact = /\.[cm]?ts$/.test(importer) ? [typed, named] : [named, typed];
  for (const path of [...exact, ...ENDINGS.map((ending) => join(named + ending))]) {
    const text = read(path);
    if (text !== undefined) return { path, text };
  }
  return undefined;
}
