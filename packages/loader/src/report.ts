import type { Diagnostic } from "@sc/core/lite";

/** Takes a diagnostic about the file being read. It is a warning unless it says otherwise. */
export type Report = (
  finding: Pick<Diagnostic, "code" | "message" | "hint" | "line"> & Partial<Diagnostic>,
) => void;

const MAX_WARNINGS = 100;

/**
 * A `Report` that adds to `diagnostics`, naming `file`. It drops further warnings after too many.
 */
export function reportTo(diagnostics: Diagnostic[], file: string): Report {
  let warnings = 0;
  return (finding) => {
    if (finding.severity !== "error" && ++warnings > MAX_WARNINGS) return;
    diagnostics.push({ severity: "warning", ...finding, file });
  };
}
