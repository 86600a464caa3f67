import { join } from "node:path";
import type { Diagnostic } from "@sc/core/lite";
import type { SkillFolder } from "./find/skill-folder.js";
import { parseFrontmatter } from "./frontmatter/parse-frontmatter.js";
import { readText } from "./read-files.js";
import { lookUp } from "./values.js";

const POLICY_FILE = "agents/openai.yaml";
const KEY = "allow_implicit_invocation";

/** Whether the skill's settings for Codex say that a model may not pick it unasked. */
export function forbidsImplicitUse(folder: SkillFolder, diagnostics: Diagnostic[]): boolean {
  if (!folder.files.includes(POLICY_FILE)) return false;
  const text = readText(join(folder.path, POLICY_FILE), diagnostics);
  if (!text?.includes(KEY)) return false;
  const block = `\n${text.replace(/\r\n?/g, "\n")}`.replace(/\n--- *(?=\n)/, "\n");
  const { data } = parseFrontmatter(block, 1, () => {});
  return /^(?:false|no|off)$/i.test(String(lookUp(data, ["policy", KEY])));
}
