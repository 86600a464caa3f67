import { printable, printableLine } from "@sc/core/lite";
import type { Project, SetupOptions, SkillSetup } from "@sc/project";
import type { Context } from "../context.js";
import { interruptible } from "../interruptible.js";
import { report } from "./diagnostics.js";

export interface SetupFlags extends Pick<SetupOptions, "dryRun" | "allowBuild" | "acceptRisk"> {
  readonly yes?: boolean;
}

/** Shows the plan, asks, installs, and prints the outcome unless JSON is wanted. */
export async function runSetup(
  project: Project,
  skills: readonly string[],
  flags: SetupFlags,
  context: Context,
): Promise<SkillSetup[]> {
  const { options, terminal } = context;
  const { value, diagnostics } = await interruptible(context, (signal) =>
    project.setup(skills, {
      ...flags,
      signal,
      onProgress: (line) => terminal.note(terminal.noteColors.dim(printable(line))),
      async confirm(plan) {
        terminal.note(
          plan.flatMap((skill) => [printableLine(skill.id), ...stepLines(skill)]).join("\n"),
        );
        await (await import("./agree.js")).agree("Install them?", flags.yes);
      },
    }),
  );
  for (const skill of options.json ? [] : value) {
    const heading = `${terminal.colors.bold(printableLine(skill.id))}: ${skill.state}`;
    // A plan already lists what setup would install.
    const unmet = skill.unmet
      .filter(({ remedy }) => !flags.dryRun || !remedy?.startsWith("sc setup"))
      .map(({ name, kind, note, remedy }) => row("missing", `${name} (${kind})`, [note, remedy]));
    const lines = [...stepLines(skill), ...unmet];
    terminal.print([heading, ...(lines.length > 0 ? lines : ["  Nothing to install."])].join("\n"));
  }
  report(diagnostics, context);
  if (diagnostics.some(({ severity }) => severity === "error")) context.exitCode = 1;
  return value;
}

function stepLines({ steps }: Pick<SkillSetup, "steps">): string[] {
  return steps.map(({ action, summary, notes }) => row(action, summary, notes));
}

function row(label: string, text: string, notes: readonly (string | undefined)[]): string {
  const lines = [text, ...notes].flatMap((line) => (line ? printable(line).split("\n") : []));
  return `  ${label.padEnd(11)}${lines.join(`\n${" ".repeat(13)}`)}`;
}
