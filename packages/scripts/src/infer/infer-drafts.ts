import type { Diagnosed } from "@sc/core/lite";
import { mayHaveRecipes } from "../http/may-have-recipes.js";
import type { Draft } from "../reading/draft.js";
import { analyseScripts } from "./analyse-scripts.js";
import { draftTools } from "./draft-tools.js";
import type { Page } from "./pages.js";
import type { Subject } from "./subject.js";
import { surveySkill } from "./survey-skill.js";

export interface Inferred {
  readonly drafts: Diagnosed<Draft[]>;
  /** False where a file could not be opened, since that may pass with no change to the file. */
  readonly isCacheable: boolean;
}

/** Reads and parses the scripts and pages of several skills in one batch. */
export async function inferDrafts(subjects: readonly Subject[]): Promise<Inferred[]> {
  const surveys = subjects.map(surveySkill);
  const sources = surveys.flatMap(({ scripts }) => scripts.flatMap(({ source }) => source ?? []));
  const analyses = new Map(
    (await analyseScripts(sources)).map((analysis, index) => [sources[index] as object, analysis]),
  );
  const inferred: Inferred[] = [];
  for (const [index, survey] of surveys.entries()) {
    const requests = await findRequests(subjects[index] as Subject, survey.pages);
    const { value, diagnostics } = draftTools(survey, analyses, requests.value);
    inferred.push({
      drafts: { value, diagnostics: [...diagnostics, ...requests.diagnostics] },
      isCacheable: survey.scripts.every(({ unread }) => unread?.code !== "file/unreadable"),
    });
  }
  return inferred;
}

async function findRequests(
  { skill }: Subject,
  pages: readonly Page[],
): Promise<Diagnosed<Draft[]>> {
  if (!pages.some(({ text }) => mayHaveRecipes(text))) return { value: [], diagnostics: [] };
  const { httpTools } = await import("../http/http-tools.js");
  return httpTools(pages, [...skill.requires.env, ...(skill.primaryEnv ? [skill.primaryEnv] : [])]);
}
