import type { Diagnosed, Diagnostic } from "@sc/core/lite";
import type { Analysis, ScriptStart } from "@sc/core/scripts";
import { stemOf } from "@sc/core/scripts";
import type { Draft } from "../reading/draft.js";
import { describeUsage } from "../usage/describe-usage.js";
import type { Usage } from "../usage/read-usage.js";
import { nameDrafts } from "./name-drafts.js";
import type { Survey } from "./survey-skill.js";
import { parameterCount, typedTools } from "./typed-tools.js";

const MAX_PARAMETERS = 10_000;

/** A skill's inferred tools: typed where a script was analysed, else from its examples. */
export function draftTools(survey: Survey, analyses: readonly Analysis[]): Diagnosed<Draft[]> {
  const untyped = new Map(survey.usages.map((usage) => [`${usage.kind} ${usage.name}`, usage]));
  const diagnostics: Diagnostic[] = [];

  function report(script: string, problem: string, place: Pick<Diagnostic, "file" | "line">) {
    const isCalled = untyped.has(`script ${script}`);
    const outcome = isCalled
      ? "Its tool takes {command}, from the skill's examples."
      : "No example calls it, so it gives no tool.";
    diagnostics.push({
      severity: isCalled ? "warning" : "info",
      code: "scripts/not-analysed",
      message: `${script} could not be analysed: ${problem.replace(/\.$/, "")}. ${outcome}`,
      hint: "To give it typed arguments, declare a tool with `parameters` and `run` in _meta.json.",
      ...place,
    });
  }

  for (const [script, { message, file }] of survey.unread) report(script, message, { file });
  for (const [script, file] of survey.modules) {
    if (!untyped.delete(`script ${script}`)) continue;
    diagnostics.push({
      severity: "warning",
      code: "scripts/no-entry-point",
      message: `An example calls ${script}, but it only defines things, so it gives no tool.`,
      hint: "Give it a main block that reads its arguments, or correct the example.",
      file,
    });
  }
  const typed = survey.sources.flatMap(({ script, reader, path }, index) => {
    const analysis = withinLimit(analyses[index] as Analysis);
    if ("problem" in analysis) {
      const { problem, line } = analysis;
      report(script, problem, { file: path, ...(line && { line }) });
      return [];
    }
    const start = scriptStart(script, untyped.get(`script ${script}`));
    const drafts = typedTools(analysis.program, reader, start);
    if (drafts.length > 0) untyped.delete(`script ${script}`);
    return drafts;
  });
  return { value: nameDrafts([...typed, ...[...untyped.values()].map(usageTool)]), diagnostics };
}

function withinLimit(analysis: Analysis): Analysis {
  return "program" in analysis && parameterCount(analysis.program) > MAX_PARAMETERS
    ? { problem: `its tools would have more than ${MAX_PARAMETERS} parameters` }
    : analysis;
}

function usageTool(usage: Usage): Draft {
  const { kind, name } = usage;
  return {
    name: kind === "script" ? stemOf(name) : name.replace(/\.exe$/, ""),
    isSubcommand: false,
    ...describeUsage(usage),
    origin: "usage",
    start: kind === "script" ? scriptStart(name, usage) : { kind, program: name },
  };
}

function scriptStart(script: string, usage: Usage | undefined): ScriptStart {
  return { kind: "script", script, ...(usage?.runner && { runner: usage.runner }) };
}
