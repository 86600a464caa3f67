import type { Command } from "commander";
import { type Context, type DirOption, projectOf } from "../context.js";
import { report } from "../output/diagnostics.js";
import { count } from "../output/words.js";
import { dirOption } from "./shared-options.js";
import { skillStatus, skillSummary } from "./skill-summary.js";

export function define(command: Command, context: Context): void {
  command.addOption(dirOption(command)).action((options) => discover(options, context));
}

async function discover(options: DirOption, context: Context): Promise<void> {
  const { terminal } = context;
  const project = projectOf(context, options);
  const { value: skills, diagnostics } = await project.discover({ content: false });
  if (context.options.json) {
    terminal.printJson(skills.map(skillSummary));
  } else if (skills.length > 0) {
    const { printTable } = await import("../output/table.js");
    const rows = skills.map((s) => [s.id, s.version ?? "", skillStatus(s), s.description]);
    printTable(terminal, ["SKILL", "VERSION", "STATUS", "DESCRIPTION"], rows);
    const unmet = skills.filter(({ available }) => !available).length;
    const advice = `, ${unmet} with unmet requirements. For the remedy: sc load --skill <id>`;
    terminal.note(count(skills.length, "skill") + (unmet > 0 ? advice : "."));
  }
  report(diagnostics, context);
}
