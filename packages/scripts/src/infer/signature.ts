import type { SkillDefinition } from "@sc/core/lite";
import { digest, stampFile } from "@sc/core/system";
import { manifestOf, mayUseParser } from "./choose-scripts.js";

/** Stands for everything that a skill's inferred tools depend on. */
export function signatureOf(skill: SkillDefinition, scripts: readonly string[]): string {
  const { path, files, nested, requires, content } = skill;
  const read = [...scripts.filter(mayUseParser), ...manifestOf(skill)];
  const stamps = read.map((file) => stampFile(`${path}/${file}`));
  return digest([
    JSON.stringify([files, nested, requires.bins, requires.anyBins, stamps]),
    content,
  ]);
}
