import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Diagnostic, shellQuote } from "@sc/core/lite";

const ARCHIVE = /\.(skill|zip|tgz|tar\.gz)$/i;

/** Adds a note if the file `name`, which is in no skill, may be a skill that is still packed. */
export function notePacked(
  folder: { readonly path: string; readonly depth: number },
  name: string,
  diagnostics: Diagnostic[],
): void {
  const match = ARCHIVE.exec(name);
  // An ordinary archive in a subfolder is probably not a skill.
  if (!match || (folder.depth > 0 && match[1]?.toLowerCase() !== "skill")) return;
  const isUnpacked = existsSync(join(folder.path, name.slice(0, match.index), "SKILL.md"));
  if (isUnpacked) return;
  const file = join(folder.path, name);
  diagnostics.push({
    severity: "warning",
    code: "loader/packed-skill",
    message: "This archive was not opened. If it holds a skill, unpack it with sc add.",
    hint: `Run: sc add ${shellQuote([file])}`,
    file,
  });
}
