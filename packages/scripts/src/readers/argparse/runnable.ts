import { endOf, type Statement } from "../../python/outline.js";
import type { Run } from "../../python/run.js";
import { Callable, truthOf } from "../../python/values.js";
import type { Parser } from "./parser.js";

const SHOWS_HELP = /print_help|print_usage|\.error\(|--help/;
const GIVES_UP = /^(?:print\(|sys\.|exit\(|return(?: +\d+| +None)? *$|raise\b|pass\b|log\w*\.)/;

/**
 * Whether a parser that has subcommands does anything when it is given none. argparse allows that
 * unless told otherwise, but most scripts then only print help, so it counts only on evidence.
 */
export function isRunnableAlone(parser: Parser, run: Run): boolean {
  const { subparsers, defaults } = parser;
  if (!subparsers || truthOf(subparsers.options.get("required"))) return false;
  const handler = [...defaults.values()].find((value) => value instanceof Callable);
  if (handler) return !SHOWS_HELP.test(handler.source);

  // The script tells by the subcommand's name, or by a handler that each subcommand sets.
  const dest = subparsers.options.get("dest");
  if (typeof dest === "string" && typeof defaults.get(dest) === "string") return true;
  const [child] = subparsers.parsers.values();
  const handlers = [...(child?.defaults ?? [])].filter(([, value]) => value instanceof Callable);
  const names = [dest, ...handlers.map(([name]) => name)]
    .filter((name) => typeof name === "string" && /^\w{1,80}$/.test(name))
    .slice(0, 4);
  if (names.length === 0) return false;
  run.budget.spendOnText(run.text.length / 4);
  const attribute = `\\b\\w{1,40}\\.(?:${names.join("|")})\\b`;
  const branch = findBranchForNone(run.module, run, {
    isAbout: new RegExp(`${attribute}|attr\\(\\w+, *["'](?:${names.join("|")})["']`),
    words: [...subparsers.parsers.keys()],
  });
  if (!branch) return new RegExp(`${attribute} or ["']`).test(run.text);
  if (SHOWS_HELP.test(run.text.slice(branch.to, endOf(branch)))) return false;
  return branch.body?.some((statement) => !GIVES_UP.test(run.sourceOf(statement))) ?? false;
}

interface Dispatch {
  /** Matches a condition on which subcommand was given. */
  readonly isAbout: RegExp;
  readonly words: readonly string[];
}

/** The first branch of an `if` that is there for the case of no subcommand. */
function findBranchForNone(
  block: readonly Statement[],
  run: Run,
  dispatch: Dispatch,
): Statement | undefined {
  let conditions = "";
  for (const clause of block) {
    if (!clause.body) continue;
    const source = run.sourceOf(clause);
    if (clause.keyword !== "elif" && clause.keyword !== "else") conditions = "";
    if (/^(?:el)?if\b/.test(source) && dispatch.isAbout.test(source)) {
      if (/\bnot (?:\w+\.|hasattr|getattr)|(?:\bis|==) None|[([]None,|, None\]/.test(source)) {
        return clause;
      }
      conditions += source;
    } else if (clause.keyword === "else" && conditions) {
      // An `else` may be how the last subcommand is reached.
      const named = new Set(conditions.split(/["']/));
      const isByName = conditions.includes("==") || conditions.includes(" in (");
      if (!isByName || dispatch.words.every((word) => named.has(word))) return clause;
    }
    const inner = findBranchForNone(clause.body, run, dispatch);
    if (inner) return inner;
  }
  return undefined;
}
