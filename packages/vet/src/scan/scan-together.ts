import { stemOf } from "@sc/core/scripts";
import { RULES } from "../rules/rules.js";
import { DECODES } from "../signs/code.js";
import { SECRET_STORES } from "../signs/secrets.js";
import { Source } from "../text/source.js";
import type { Finding } from "./finding.js";
import { applyRules } from "./scan-text.js";

/** The most text that is kept for one skill. Scripts past it are only read one by one. */
const KEPT_CHARACTERS = 1024 * 1024;
const MOST_PAIRS = 24;
const FLOW_RULES = RULES.filter((rule) => rule.crossesFiles);

/** Follows a secret or a decoded text from the script that has it into those that name that script. */
export class ScriptSet {
  readonly #scripts: { path: string; text: string; isOrigin: boolean }[] = [];
  #room = KEPT_CHARACTERS;

  add(source: Source): void {
    if (source.kind !== "script" || source.text.length > this.#room) return;
    this.#room -= source.text.length;
    const isOrigin = [DECODES, ...SECRET_STORES].some((each) => source.find(each).length > 0);
    this.#scripts.push({ path: source.path, text: source.text, isOrigin });
  }

  scan(): Finding[] {
    const findings: Finding[] = [];
    let pairs = 0;
    for (const origin of this.#scripts.filter(({ isOrigin }) => isOrigin).slice(0, MOST_PAIRS)) {
      for (const other of this.#scripts) {
        const isUsed = imports(other.text, origin.path);
        if (other === origin || !(isUsed || imports(origin.text, other.path))) continue;
        if (++pairs > MOST_PAIRS) return findings;
        const [first, second] = isUsed ? [origin, other] : [other, origin];
        const joined = new Source(second.path, "script", `${first.text}\n\n${second.text}`);
        const skipped = joined.lineNumber(first.text.length + 1);
        for (const finding of applyRules(joined, FLOW_RULES)) {
          if (finding.line > skipped) findings.push({ ...finding, line: finding.line - skipped });
        }
      }
    }
    return findings;
  }
}

function imports(text: string, path: string): boolean {
  const stem = stemOf(path);
  if (!text.includes(stem)) return false;
  const name = stem.replace(/\W/g, ".");
  return new RegExp(
    `(?:\\b(?:import|from|require|source)|^ *\\. )\\W.{0,80}?\\b${name}\\b|import ${name}\\b|from ${name}\\b`,
    "m",
  ).test(text);
}
