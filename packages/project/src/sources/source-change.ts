import { count, type Diagnosed, type Diagnostic, listSome, ScError } from "@sc/core/lite";
import type { Verdict, Vetting } from "@sc/vet";
import type { ProjectState } from "../settings/project-state.js";
import { folderOf, type Pin } from "./pins.js";
import type { FileStep } from "./plan-files.js";

/** What `add`, `update` or `remove` did to one skill, or in a dry run would do. */
export interface SourceChange extends Pick<Pin, "source" | "ref" | "commit" | "digest"> {
  readonly id: string;
  readonly action: "added" | "restored" | "updated" | "unchanged" | "removed" | "failed";
  /** The skill's folder in the project. */
  readonly path: string;
  /** Set if the skill was fetched and vetted. */
  readonly verdict?: Verdict;
  /** Each file that is not left as it was pinned. In an update, changed text has a unified `diff`. */
  readonly files: readonly (FileStep & { readonly isCode?: boolean; readonly diff?: string })[];
  /** How an update differs from the version in the project. */
  readonly differences?: Differences;
  /** What else the person should know, a line each. */
  readonly notes: readonly string[];
}

interface Differences {
  /** Such as `python: pillow`. */
  readonly needs: { readonly added: readonly string[]; readonly removed: readonly string[] };
  /** Such as `host: api.example.org`. */
  readonly reaches: { readonly added: readonly string[]; readonly removed: readonly string[] };
  /** Absent if the project's version can't be read. */
  readonly verdictBefore?: Verdict;
}

export type SourceChanges = Diagnosed<readonly SourceChange[]>;

/** What `add`, `restore` and `update` have in common. */
export interface SourceOptions {
  /** Takes a skill even if its verdict is `block`. */
  readonly acceptRisk?: boolean;
  /** Replaces files that the user edited. The skill's data is kept regardless. */
  readonly force?: boolean;
  readonly dryRun?: boolean;
  /** Gets the changes to skills that are already there, before they are made, and throws to refuse. */
  readonly confirm?: (changes: readonly SourceChange[]) => Promise<void>;
  readonly signal?: AbortSignal;
}

export function changeOf(
  id: string,
  action: SourceChange["action"],
  { source, ref, commit, digest }: Pin,
  project: ProjectState,
): SourceChange {
  const path = folderOf(id, project);
  return { id, action, path, source, ref, commit, digest, files: [], notes: [] };
}

/** Names the files that stay as the user left them. */
export function keptNotes(steps: readonly FileStep[]): string[] {
  const listed = (wanted: FileStep["action"], label: (files: string) => string) => {
    const paths = steps.filter(({ action }) => action === wanted).map(({ path }) => path);
    return paths.length > 0
      ? [`${label(count(paths.length, "file"))}: ${listSome(paths, 10)}`]
      : [];
  };
  return [
    ...listed("conflict", (files) => `Kept ${files} that you changed (--force discards the edits)`),
    ...listed("keep", (files) => `Kept ${files} of the skill's data`),
  ];
}

/** The failure of one skill among several, which does not stop the others. */
export function failureOf(id: string, error: unknown): Diagnostic {
  if (!ScError.is(error)) throw error;
  return { ...error.diagnostic, message: `${id}: ${error.message}` };
}

/** The findings of a skill that is taken regardless. None of them fails the command. */
export function warningsOf({ findings }: Vetting): Diagnostic[] {
  return findings.map((finding) => ({ ...finding, severity: "warning" }));
}
