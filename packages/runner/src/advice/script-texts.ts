import { join } from "node:path";
import { stemOf } from "@sc/core/scripts";
import { readScript } from "../command-line/tool-command.js";
import type { PlanSource } from "../launch/plan.js";

const IMPORT_LINE = /^[ \t]*(?:import|from|source|\.) .*|\brequire\(.*|\bfrom ["'].*/gm;
const MAX_MODULES = 30;

/** The text of a plan's scripts and of the skill's modules that they import. */
export function scriptTexts({ scripts, skill, baseDir }: PlanSource): string[] {
  const texts = scripts.map(readScript);
  const lines = texts.flatMap((text) => text.match(IMPORT_LINE) ?? []);
  const names = new Set(lines.flatMap((line) => line.match(/[\w-]+/g) ?? []));
  const modules = (skill?.files ?? [])
    .filter((file) => /\.(py|[cm]?[jt]s|sh|bash)$/.test(file) && names.has(stemOf(file)))
    .slice(0, MAX_MODULES);
  return [...texts, ...modules.map((file) => readScript(join(baseDir, file)))];
}
