import type { Diagnosed } from "@sc/core/lite";
import type { Draft } from "../reading/draft.js";
import { analyseScripts } from "./analyse-scripts.js";
import { draftTools } from "./draft-tools.js";
import { type Subject, surveySkill } from "./survey-skill.js";

export interface Inferred {
  readonly drafts: Diagnosed<Draft[]>;
  /** False where a file could not be opened, since that may pass with no change to the file. */
  readonly isLasting: boolean;
}

/** Reads and parses the scripts of several skills in one batch. */
export async function inferDrafts(subjects: readonly Subject[]): Promise<Inferred[]> {
  const surveys = subjects.map(surveySkill);
  const analyses = await analyseScripts(surveys.flatMap(({ sources }) => sources));
  return surveys.map((survey) => ({
    drafts: draftTools(survey, analyses.splice(0, survey.sources.length)),
    isLasting: [...survey.unread.values()].every(({ code }) => code !== "file/unreadable"),
  }));
}
