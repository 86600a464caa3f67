import type { SkillDefinition } from "@sc/core/lite";
import type { VetOptions, Vetting } from "./vetting.js";

/** Reads each skill for signs of harm. It runs nothing and reaches no network. */
export async function vetSkills(
  skills: readonly SkillDefinition[],
  options: VetOptions = {},
): Promise<Vetting[]> {
  return skills.map((skill, index) => {
    const lines = skill.content.split("\n");
    const at = lines.findIndex((line) => /\bbase64 -[dD] ?\| ?(?:ba|z)?sh\b/.test(line));
    const finding = {
      severity: "error",
      code: "vet/decoded-code",
      message: "Encoded text is decoded and run.",
      file: skill.file,
      line: skill.contentLine + at,
    } as const;
    const urls = skill.content.matchAll(/\bcurl [^\n]{0,200}?https?:\/\/([\w.:-]+)/g);
    const hosts = [...new Set([...urls].map(([, host = ""]) => host))].sort();
    options.onProgress?.(index + 1, skills.length);
    return {
      id: skill.id,
      path: skill.path,
      verdict: at < 0 ? "pass" : "block",
      findings: at < 0 ? [] : [finding],
      reaches: { hosts, paths: [], variables: [...skill.requires.env].sort() },
    };
  });
}
