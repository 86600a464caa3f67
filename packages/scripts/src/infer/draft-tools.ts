import type { Diagnosed, Diagnostic } from "@sc/core/lite";
import { type Analysis, type ProgramStart, type ScriptStart, stemOf } from "@sc/core/scripts";
import { FROM_EXAMPLES, readExamples } from "../readers/examples/read-examples.js";
import type { Draft } from "../reading/draft.js";
import { scriptSummary } from "../reading/own-summary.js";
import { describeUsage } from "../usage/describe-usage.js";
import type { Usage } from "../usage/read-usage.js";
import {
  countHeadings,
  inputNote,
  mayReadInput,
  summaryFromExamples,
} from "./describe-by-examples.js";
import { libraryTool } from "./library-tool.js";
import { type Group, nameGroups } from "./name-groups.js";
import { scriptDiagnostics } from "./script-diagnostics.js";
import type { Survey, SurveyedScript } from "./survey-skill.js";
import { parameterCount, type ToolContext, typedTools } from "./typed-tools.js";

const MAX_PARAMETERS = 10_000;
/** Scripts that the first release made no tools of: a plugin's, and those of languages added since. */
const LATER_KIND = /^\.\.\/|\.(?:dash|ksh|fish|[Rr]|jl)$/;

/** A skill's inferred tools: typed where their arguments are known, else taking `{command}`. */
export function draftTools(
  survey: Survey,
  analyses: ReadonlyMap<object, Analysis>,
  requests: readonly Draft[],
): Diagnosed<Draft[]> {
  const diagnostics: Diagnostic[] = [];
  const usages = new Set([...survey.usages, ...survey.scripts.flatMap(({ usage }) => usage ?? [])]);
  const headings = countHeadings([...usages].flatMap(({ examples }) => examples));
  const scripts = survey.scripts.flatMap((script) => {
    const analysis = script.source && withinLimit(analyses.get(script.source) as Analysis);
    diagnostics.push(...scriptDiagnostics(script, analysis));
    return script.role === "action" || script.role === "installer"
      ? scriptGroup(script, analysis, headings)
      : [];
  });
  const programs = survey.usages.flatMap((usage) =>
    usage.kind === "script" ? [] : programGroup(usage, headings),
  );
  const place = ({ usage }: Group) =>
    usage && survey.usages.includes(usage) ? survey.usages.indexOf(usage) : survey.usages.length;
  const isLibrary = (group: Group) => group.hasFirstNames === "typed";
  const all = [...scripts, ...programs];
  const ordered = [
    ...all.filter(isLibrary),
    ...all.filter((group) => !isLibrary(group)).sort((a, b) => place(a) - place(b)),
  ];
  const library = scripts.some(({ isHidden }) => !isHidden) ? undefined : libraryTool(survey.skill);
  return { value: nameGroups(ordered, library ? [...requests, library] : requests), diagnostics };
}

function withinLimit(analysis: Analysis): Analysis {
  return "program" in analysis && parameterCount(analysis.program) > MAX_PARAMETERS
    ? { problem: `its tools would have more than ${MAX_PARAMETERS} parameters` }
    : analysis;
}

function scriptGroup(
  surveyed: SurveyedScript,
  analysis: Analysis | undefined,
  headings: ToolContext["headings"],
): Group | [] {
  const { script, text, usage, source, isCalled, role } = surveyed;
  const examples = usage?.examples ?? [];
  const isLaterKind = LATER_KIND.test(script);
  const isFirst = source?.reader.hasFirstNames && !isLaterKind;
  const [{ folder } = { folder: undefined }] = examples;
  const start: ScriptStart = {
    kind: "script",
    script,
    // These readers' tools have always been run as `SKILL.md` shows, whatever other pages do.
    ...(usage?.runner && (isCalled || !isFirst) && { runner: usage.runner }),
    ...(folder !== undefined &&
      examples.every((example) => example.folder === folder) && { folder }),
    ...bareName(usage),
  };
  const context = {
    start,
    examples,
    headings,
    mayReadInput: mayReadInput(text),
    summary: scriptSummary(surveyed),
  };
  const typed =
    analysis && "program" in analysis && source
      ? typedTools(analysis.program, source.reader, context)
      : undefined;
  const hasFirstNames =
    isFirst && typed?.drafts.length ? "typed" : isCalled && !isLaterKind ? "command" : undefined;
  if ((role === "installer" && !hasFirstNames) || (!usage && isFirst && !hasFirstNames)) return [];
  const command = commandTool(stemOf(script), script, context);
  return {
    usage,
    command,
    typed: typed?.drafts ?? [],
    isComplete: typed?.isComplete ?? false,
    hasFirstNames,
    isHidden: role === "installer",
  };
}

function programGroup(usage: Usage, headings: ToolContext["headings"]): Group {
  const { kind, name, runner = [], examples } = usage;
  const [program = name, ...prefix] = kind === "package" ? runner : [];
  const start: ProgramStart = {
    kind: "program",
    program,
    ...(prefix.length > 0 && { prefix }),
    ...bareName({ ...usage, bareName: name }),
  };
  const context = { start, examples, headings, name: name.replace(/\.exe$/, "") };
  const { drafts } = typedTools(readExamples(examples), FROM_EXAMPLES, context);
  // The examples may not show every subcommand, so the tool that takes any stays.
  return {
    usage,
    command: commandTool(context.name, name, context),
    typed: drafts,
    isComplete: false,
    hasFirstNames: kind === "program" ? "command" : undefined,
  };
}

/** The tool that takes its arguments as one string. */
function commandTool(name: string, shown: string, context: ToolContext): Draft {
  const { start, examples, headings } = context;
  const isOneAction = new Set(examples.map(({ heading }) => heading)).size === 1;
  const own =
    context.summary ?? (isOneAction ? summaryFromExamples(examples, headings) : undefined);
  const { summary, description } = describeUsage(shown, examples, own);
  return {
    name,
    isSubcommand: false,
    summary,
    description: `${description} ${inputNote(examples, context.mayReadInput)}`.trim(),
    origin: "usage",
    start,
    opensWithSkill: own === undefined,
  };
}

/** A name that a model may repeat before the arguments, unless it is an argument too. */
function bareName(usage: Usage | undefined): { bareName?: string } {
  const name = usage?.bareName;
  return name && !usage.examples.some(({ command }) => `${command} `.startsWith(`${name} `))
    ? { bareName: name }
    : {};
}
