import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { shellQuote } from "@sc/core/lite";
import { fileNameOf, stemOf } from "@sc/core/scripts";
import type { Launch } from "@sc/core/system";
import { readScript } from "../command-line/tool-command.js";
import { describeMissing } from "./check-machine.js";
import type { LaunchContext } from "./launch-context.js";
import { adviseOnVariables } from "./withheld-variables.js";

interface Failure extends Pick<Launch, "argv" | "env"> {
  /** Those of a `{command}`, which end `argv`. */
  readonly words: readonly string[];
  readonly scripts: readonly string[];
  readonly stderr: string;
}

const IMPORT_LINE = /^[ \t]*(?:import|from|source|\.) .*|\brequire\(.*|\bfrom ["'].*/gm;
const MAX_MODULES = 30;

/** What we know that may explain why a launch failed, one cause to a line. */
export function advise(failure: Failure, context: LaunchContext): string {
  const { skill, env, plugin } = context;
  const texts = failure.scripts.map(readScript);
  const sources = [...texts, ...importedTexts(texts, context), skill?.content ?? ""];
  const causes = [
    adviseOnWords(failure),
    adviseOnPackages(failure, context),
    adviseOnVariables(sources, env, failure.env, plugin),
    ...(skill?.missing ?? []).filter(({ kind }) => kind === "config").map(describeMissing),
  ];
  return causes.filter(Boolean).join("\n");
}

/** A key is often read in a helper module rather than in the script itself. */
function importedTexts(texts: readonly string[], { skill, baseDir }: LaunchContext): string[] {
  const lines = texts.flatMap((text) => text.match(IMPORT_LINE) ?? []);
  const names = new Set(lines.flatMap((line) => line.match(/[\w-]+/g) ?? []));
  return (skill?.files ?? [])
    .filter((file) => /\.(py|[cm]?[jt]s|sh|bash)$/.test(file) && names.has(stemOf(file)))
    .slice(0, MAX_MODULES)
    .map((file) => readScript(join(baseDir, file)));
}

function adviseOnWords({ argv, words }: Failure): string {
  const [first] = words;
  if (!first || first.startsWith("-")) return "";
  return argv.slice(0, -words.length).some((word) => fileNameOf(word) === fileNameOf(first))
    ? `"command" starts with "${first}", which the tool already supplies. Give only the arguments that follow it.`
    : "";
}

function adviseOnPackages({ scripts: [script], stderr }: Failure, { baseDir }: LaunchContext) {
  const holding = (name: string) =>
    [dirname(script ?? join(baseDir, name)), baseDir].find((folder) =>
      existsSync(join(folder, name)),
    );
  const [, python] = /^ModuleNotFoundError: No module named '([\w.]+)'/m.exec(stderr) ?? [];
  if (python) {
    const folder = holding("requirements.txt");
    const remedy = folder
      ? shellQuote(["pip", "install", "-r", join(folder, "requirements.txt")])
      : "pip";
    return `The Python module ${python} is missing. Install it with ${remedy}`;
  }
  const [, node] = /Cannot find (?:module|package) ['"]([@\w][\w@./-]*)['"]/.exec(stderr) ?? [];
  const folder = node && holding("package.json");
  return folder
    ? `The package ${node} is missing. Install it with ${shellQuote(["npm", "install", "--prefix", folder])}`
    : "";
}
