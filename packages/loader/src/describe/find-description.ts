import type { JsonObject } from "@sc/core/lite";
import type { SkillFile } from "../read-skill-file.js";
import type { Report } from "../report.js";
import { firstOf } from "../requirements/namespaces.js";
import { asText, asTexts } from "../values.js";
import { describeBody } from "./describe-body.js";

/** Finds a replacement for a `description` that is missing or is not text. */
export function findDescription(
  { frontmatter, content }: SkillFile,
  sections: readonly JsonObject[],
  name: string,
  report: Report,
): string {
  const data = frontmatter?.data ?? {};
  const listed = asTexts(data.description).join(" ");
  if (listed) return listed;

  const code = frontmatter ? "loader/no-description" : "loader/no-frontmatter";
  const lack = content ? "The file has no frontmatter" : "The file is empty";
  const fault = frontmatter ? "The frontmatter has no description" : lack;
  const use = (text: string, origin: string) => {
    const message = `${fault}; the skill is described by ${origin}.`;
    const hint = 'Give a "description" in the frontmatter: a model picks a skill by it.';
    report({ code, message, hint, line: 1 });
    return text;
  };

  const stated = asText(data.Description ?? data.summary ?? firstOf(sections, "description"));
  if (stated) return use(stated, "another field");
  const { paragraph, title } = describeBody(content);
  if (paragraph) return use(paragraph, "its text");
  return title ? use(title, "its title") : use(name, "its name");
}
