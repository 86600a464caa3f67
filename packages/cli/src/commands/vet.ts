import { printableLine } from "@sc/core/lite";
import type { Vetting } from "@sc/project";
import type { Command } from "commander";
import { type Context, type DirOption, projectOf } from "../context.js";
import { formatDiagnostic, report } from "../output/diagnostics.js";
import { count, digits } from "../output/words.js";

/** Of more skills than this, only the blocked ones are shown in full. */
const FEW = 20;

export function define(command: Command, context: Context): void {
  command
    .argument("[skills...]", "skills' folders, files or ids, or folders of skills (default: all)")
    .action(async (names: string[], options: DirOption) => {
      const { value, diagnostics } = await projectOf(context, options).vet(names);
      report(diagnostics, context);
      if (context.options.json) context.terminal.printJson(value);
      else printVettings(value, context);
      if (value.some(({ verdict }) => verdict === "block")) context.exitCode = 1;
    });
}

function printVettings(vettings: readonly Vetting[], context: Context): void {
  const { terminal, options } = context;
  const isBrief = vettings.length > FEW && !options.verbose;
  const paints = { pass: String, review: terminal.colors.yellow, block: terminal.colors.red };
  const tallies = Object.entries(paints).map(([verdict, paint]) => {
    const alike = vettings.filter((each) => each.verdict === verdict);
    for (const { id, findings, reaches } of isBrief && verdict === "pass" ? [] : alike) {
      const codes = [...new Set(findings.map(({ code }) => code))].join(", ");
      const isShort = isBrief && verdict === "review";
      terminal.print(
        `${paint(verdict.padEnd(6))} ${printableLine(id)}${isShort ? ` (${codes})` : ""}`,
      );
      if (isShort) continue;
      // A file's name can hold a line break, and so could forge a line.
      const lines = findings.flatMap((finding) => {
        const file = finding.file?.replace(/\s/g, " ");
        return formatDiagnostic({ ...finding, file }, context, terminal.colors).split("\n");
      });
      for (const [kind, names] of Object.entries(isBrief ? {} : reaches)) {
        if (names.length > 0) lines.push(`${kind}: ${printableLine(names.join(", "))}`);
      }
      for (const line of lines) terminal.print(`  ${line}`);
    }
    return `${digits(alike.length)} ${verdict}`;
  });
  const more = isBrief ? " Name a skill, or add --verbose, to see more." : "";
  terminal.print(
    `${count(vettings.length, "skill")} vetted: ${tallies.reverse().join(", ")}.${more}`,
  );
  terminal.print("A pass means only that nothing was found.");
}
