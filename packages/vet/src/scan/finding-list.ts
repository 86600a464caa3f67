import { join } from "node:path";
import { compareText, type Diagnostic } from "@sc/core/lite";
import { printableExcerpt } from "./excerpt.js";
import type { Finding } from "./finding.js";

/** The most findings that are kept with one code and severity. */
const MOST_ALIKE = 10;

/** The findings of one skill as diagnostics, without repeats and bounded in number. */
export class FindingList {
  readonly #folder: string;
  readonly #secretFiles: ReadonlySet<string>;
  readonly #byKind = new Map<string, Diagnostic[]>();

  constructor(folder: string, secretFiles: ReadonlySet<string>) {
    this.#folder = folder;
    this.#secretFiles = secretFiles;
  }

  /** `member` is the text's own path, which differs from the finding's inside an archive. */
  add({ code, verdict, reason, path, line, excerpt }: Finding, member = path): void {
    const file = join(this.#folder, path);
    const alike = this.#byKind.get(code + verdict) ?? [];
    if (alike.length >= MOST_ALIKE || alike.some((each) => each.file === file)) return;
    const isShown = excerpt !== undefined && !this.#secretFiles.has(path);
    const place = member === path ? "" : ` in ${printableExcerpt(member)}, line ${line}`;
    alike.push({
      severity: verdict === "block" ? "error" : "warning",
      code,
      message: reason,
      ...(isShown && { hint: `Found${place}: ${printableExcerpt(excerpt)}` }),
      file,
      line: member === path ? line : 1,
    });
    this.#byKind.set(code + verdict, alike);
  }

  /** Errors first, and then by file and line. */
  sorted(): Diagnostic[] {
    return [...this.#byKind.values()]
      .flat()
      .sort(
        (a, b) =>
          compareText(a.severity, b.severity) ||
          compareText(a.file ?? "", b.file ?? "") ||
          (a.line ?? 0) - (b.line ?? 0),
      );
  }
}
