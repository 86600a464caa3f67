import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** A line of a file in `search-requests/`. */
export interface Request {
  /** `plain`, `misspelt` or `foreign`. */
  readonly kind: string;
  readonly query: string;
  /** The skill that it was written for. */
  readonly wanted: string;
  /** Other skills that a model judged to do the same job. */
  readonly alike: readonly string[];
}

export interface Outcome {
  readonly request: Request;
  /** The skills of the five hits, in order. */
  readonly found: readonly string[];
}

/** Two files that have this share of their words in common are copies. */
const COPY_OVERLAP = 0.8;

export function readRequests(file: string): Request[] {
  const lines = readFileSync(file, "utf8").trim().split("\n");
  return lines.map((line) => {
    const [kind = "", query = "", wanted = "", alike] = line.split("\t");
    return { kind, query, wanted, alike: alike?.split(" ") ?? [] };
  });
}

/** How many requests of each kind found their skill. `folders` has each skill's folder, by id. */
export function scoreTable(outcomes: readonly Outcome[], folders: ReadonlyMap<string, string>) {
  function wordsOf(id: string): Set<string> {
    const folder = folders.get(id);
    const name = folder && readdirSync(folder).find((each) => /^skills?\.md$/i.test(each));
    if (!name) throw new Error(`There is no skill "${id}".`);
    const file = join(folder, name);
    return new Set(
      readFileSync(file, "utf8")
        .toLowerCase()
        .match(/[\p{L}\d]+/gu),
    );
  }
  function isCopy(a: string, b: string): boolean {
    const [ours, theirs] = [wordsOf(a), wordsOf(b)];
    const shared = [...ours].filter((word) => theirs.has(word)).length;
    return shared >= COPY_OVERLAP * (ours.size + theirs.size - shared);
  }

  const judged = outcomes.map(({ request: { kind, wanted, alike }, found }) => ({
    kind,
    strict: found.findIndex((id) => isCopy(id, wanted)),
    sameJob: found.findIndex((id) => isCopy(id, wanted) || alike.includes(id)),
  }));
  return ["all", "plain", "misspelt", "foreign"].map((kind) => {
    const rows = judged.filter((row) => kind === "all" || row.kind === kind);
    return {
      kind,
      requests: rows.length,
      "strict, first": rows.filter(({ strict }) => strict === 0).length,
      "strict, top five": rows.filter(({ strict }) => strict >= 0).length,
      "same job, first": rows.filter(({ sameJob }) => sameJob === 0).length,
      "same job, top five": rows.filter(({ sameJob }) => sameJob >= 0).length,
    };
  });
}
