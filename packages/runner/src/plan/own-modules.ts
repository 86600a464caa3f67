import { delimiter, join } from "node:path";
import type { SkillDefinition } from "@sc/core/lite";

const IMPORT = /^[ \t]{0,16}(?:from|import) ([A-Za-z_]\w*)/gm;
/** The folders in which a skill keeps modules for its examples. */
const MODULE_FOLDERS = ["", "scripts/"];

/** The `PYTHONPATH` with which code that follows the skill's examples can import its modules. */
export function ownModulesPath({ content, files, path }: SkillDefinition): string | undefined {
  const imported = new Set(Array.from(content.matchAll(IMPORT), ([, name]) => name));
  const folders = MODULE_FOLDERS.filter((folder) =>
    files.some(
      (file) =>
        file.startsWith(folder) &&
        file.endsWith(".py") &&
        imported.has(file.slice(folder.length).split(/[/.]/)[0]),
    ),
  );
  return folders.map((folder) => join(path, folder.slice(0, -1))).join(delimiter) || undefined;
}
