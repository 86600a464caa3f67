import { fileNameOf, isScriptPath } from "@sc/core/scripts";

const STATE_FOLDER = /(?:^|\/)\.?(?:data|state|logs?|memory|cache|db|storage|outputs?)\//i;
const FIXED_FOLDER = /(?:^|\/)(?:references?|assets|templates|examples|schemas?|agents|tests?)\//i;
const STATE_FORMAT = /\.(?:jsonl?|ndjson|[ct]sv|db|sqlite3?|log|dat|ya?ml|toml|ini)$/i;
const STATE_NAME = /(?:state|log|history|cache|count|counter|memory)\.txt$/i;
/** These decide which code is installed or run, so an edit to one is not data. */
const MANIFEST =
  /^(?:package(?:-lock)?\.json|pyproject\.toml|[jt]sconfig\.json|deno\.json|SKILL\.md)$/i;

/** Whether a skill is likely to change this file of its own as it runs. */
export function isStateFile(path: string): boolean {
  if (isScriptPath(path) || MANIFEST.test(fileNameOf(path))) return false;
  if (STATE_FOLDER.test(path)) return true;
  return (STATE_FORMAT.test(path) || STATE_NAME.test(path)) && !FIXED_FOLDER.test(path);
}
