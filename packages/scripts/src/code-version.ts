import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { digest } from "@sc/core/system";

let version: string | undefined;

/**
 * A hash of this package's code, so that no build trusts the results of another, even under the
 * same version number. This file must stay at the top of `src/`, as its bundle does in `dist/`.
 */
export function codeVersion(): string {
  version ??= hashCode(fileURLToPath(import.meta.url));
  return version;
}

function hashCode(self: string): string {
  const [folder, extension] = [join(self, ".."), extname(self)];
  const names = readdirSync(folder, { encoding: "utf8", recursive: extension === ".ts" });
  const code = names.filter((name) => name.endsWith(extension)).sort();
  return digest(code.map((name) => readFileSync(join(folder, name))));
}
