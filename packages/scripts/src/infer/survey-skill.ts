import { join } from "node:path";
import { type Diagnostic, ScError, type SkillDefinition } from "@sc/core/lite";
import { extensionOf, languageOf } from "@sc/core/scripts";
import { readTextFile } from "@sc/core/system";
import { READERS } from "../readers/table.js";
import { readUsage, type Usage } from "../usage/read-usage.js";
import type { Recognised } from "./analyse-scripts.js";
import { isSupport, mayUseParser, readAliases, sourceOf } from "./choose-scripts.js";
import { isModule } from "./is-module.js";

/** A script that uses a parser that we can read. */
interface Source extends Recognised {
  readonly script: string;
}

/** All of a skill that inference goes by. */
export interface Subject extends Pick<SkillDefinition, "path" | "content" | "files" | "requires"> {
  /** The files that may be tools, by their names alone. */
  readonly candidates: readonly string[];
}

/** All that can be learned of a skill before any script is parsed. */
export interface Survey {
  readonly usages: readonly Usage[];
  readonly sources: readonly Source[];
  /** Why each script that could not be read was not. */
  readonly unread: ReadonlyMap<string, Diagnostic>;
  /** The absolute path of each script that an example calls but that would do nothing. */
  readonly modules: ReadonlyMap<string, string>;
}

export function surveySkill(skill: Subject): Survey {
  const sources: Source[] = [];
  const unread = new Map<string, Diagnostic>();
  // Only files that the cache's signature covers may be imported.
  const texts = new Map<string, string>();
  const readImport = (path: string) => texts.get(path);

  const scripts = skill.candidates.filter((script) => {
    const extension = extensionOf(script);
    if (!mayUseParser(script)) return true;
    const path = join(skill.path, script);
    try {
      const text = readTextFile(path);
      if (!extension && !text.startsWith("#!")) return false;
      texts.set(path, text);
    } catch (error) {
      if (!ScError.is(error)) throw error;
      // With no extension it is a compiled program or data. Either way an example settles it.
      if (extension || error.code === "file/unreadable") unread.set(script, error.diagnostic);
    }
    return true;
  });

  const usages = readUsage(skill.content, {
    scripts,
    files: skill.files,
    bins: [...skill.requires.bins, ...skill.requires.anyBins],
    aliases: readAliases(skill, scripts),
  });
  const called = new Map(
    usages.flatMap((usage) => (usage.kind === "script" ? [[usage.name, usage]] : [])),
  );
  const modules = new Map<string, string>();
  for (const script of scripts) {
    const path = join(skill.path, script);
    const text = texts.get(path);
    const language = languageOf(script, text);
    if (text === undefined || !language) continue;
    const examples = called.get(script)?.examples.map(({ command }) => command) ?? [];
    const source = { script, path, text, language, examples, readImport };
    const reader = READERS.find((candidate) => candidate.recognises(source));
    if (reader) sources.push({ ...source, reader });
    else if (called.has(script) && language !== "shell" && extensionOf(script) && isModule(text))
      modules.set(script, path);
  }
  return { usages, sources: chooseSources(sources, called), unread, modules };
}

/** Leaves out support files, and one of each pair of a TypeScript program and its build. */
function chooseSources(sources: readonly Source[], called: ReadonlyMap<string, Usage>): Source[] {
  const twins = new Set<string>();
  for (const { script } of sources) {
    const source = sourceOf(script);
    if (source !== script) twins.add(called.has(source) ? script : source);
  }
  return sources.filter(
    ({ script }) => called.has(script) || !(isSupport(script) || twins.has(script)),
  );
}
