import type { Finding } from "@sc/project";
import type { Context } from "../context.js";
import { formatDiagnostic, tally } from "./diagnostics.js";
import { printTable } from "./table.js";
import { count } from "./words.js";

/** More findings than this are counted by code. */
const MOST = 60;

export function printFindings(
  findings: readonly Finding[],
  skillCount: number,
  context: Context,
): void {
  const { terminal, options } = context;
  const isBrief = findings.length > MOST && !options.verbose;
  const shown = isBrief
    ? findings.filter(({ severity }) => severity === "error").slice(0, MOST)
    : findings;
  for (const { hosts, ...finding } of shown) {
    const message = hosts ? `${finding.message} (${hosts.join(", ")})` : finding.message;
    terminal.print(formatDiagnostic({ ...finding, message }, context, terminal.colors));
  }
  if (isBrief) {
    const byCode = new Map<string, { first: Finding; times: number }>();
    for (const finding of findings) {
      const { first = finding, times = 0 } = byCode.get(finding.code) ?? {};
      byCode.set(finding.code, { first, times: times + 1 });
    }
    const rows = [...byCode.values()]
      .sort((a, b) => b.times - a.times)
      .map(({ first, times }) => [first.code, first.severity, String(times), first.message]);
    printTable(terminal, ["CODE", "SEVERITY", "TIMES", "FOR EXAMPLE"], rows);
  }
  const more = isBrief ? " Name a skill, or add --verbose, to see each." : "";
  terminal.print(
    `${count(skillCount, "skill")} checked: ${tally(findings) || "nothing to report"}.${more}`,
  );
}
