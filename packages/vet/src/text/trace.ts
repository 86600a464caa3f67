// Follows a value from where it arises to where it is used, by the names that hold it. This is a
// heuristic that works alike on shell, Python, JavaScript and other languages, with no parser.
import { firstFrom, type Sign, type Span } from "./sign.js";
import type { Source } from "./source.js";
import { statementsOf } from "./statements.js";

/** A value's way from `origin` to the place where it is used, which is the span itself. */
export interface Flow extends Span {
  readonly origin: Span;
}

export interface TraceOptions {
  /** A statement that matches takes only a part of the value, and so does not pass it on. */
  readonly stopAt?: RegExp;
  /** Whether a call of a function that contains a use also counts as a use. */
  readonly throughCalls?: boolean;
  /** Whether the value must be the first word after the use, as the file is in `sh FILE`. */
  readonly firstArgument?: boolean;
}

/** How many characters further on a local name is still taken to hold the value. */
const LOCAL_REACH = 2000;
const ASSIGNED =
  /^\s{0,80}(?:(?:export|const|let|var|local|my|final|readonly|mut|String) ){0,3}\$?(?:self\.|this\.)?(\w{1,60})(?:, \w{1,20})?(?:\[[^\]\n]{0,60}\]|: [\w[\]<>]{1,30})? ?[:+]?=(?![=>])/;
const RECEIVERS = [
  /\bas (\w{1,60}):|\bfor \(?(?:const |let |_, )?(\w{1,60}) (?:in|of|:=) |\b(\w{1,60})(?: \+= |\)? => |\.(?:append|push|add|update|write|extend)\()/g,
  /(?:(?<![=>2-])>>? ?|\s(?:-[a-z]{0,5}o|--output|-OutFile|-out) |\b(?:tar -?[a-z]{0,4}f|zip(?: -\w{1,4})?|cp(?: -\w{1,4})? \S{1,200}) |writeFile(?:Sync)?\(|urlretrieve\([^,\n]{1,200}, ?)["']?(?:[\w.~${}-]{0,60}\/){0,9}\$?\{?([\w.-]{1,60})/gi,
];
const FUNCTION =
  /^\s{0,80}(?:export )?(?:async )?(?:(?:def|function|func|fn|sub) (\w{1,60})|(\w{1,60}) ?\(\) ?\{|const (\w{1,60}) = (?:async )?\([^()]{0,80}\) =>)/;
/** A name that is used: not a key or keyword argument, and not a whole string unless it has a dot. */
const MENTION = /(?<![\w.-])(?:\w[\w-]*\.[\w.-]+|\.?\w[\w-]*(?![\w-]|=[^=]|["']?: ))/g;

/** The uses of a sign that the value at one of `origins` reaches. The time taken is linear. */
export function trace(
  source: Source,
  origins: readonly Span[],
  use: Sign,
  { stopAt, throughCalls, firstArgument }: TraceOptions = {},
): Flow[] {
  if (origins.length === 0 || source.find(use).length === 0) return [];
  const flows: Flow[] = [];
  const holders = new Map<string, { origin: Span; until: number }>();
  const wrappers = throughCalls ? functionsWith(source, use) : new Set<string>();
  let [enclosing, liveUntil] = ["", 0];

  for (const statement of statementsOf(source)) {
    const own = origins[firstFrom(origins, statement.start)];
    const direct = own && own.start < statement.end ? own : undefined;
    const text = source.slice(statement);
    const defined = functionName(text);
    enclosing = defined ?? enclosing;
    if (!direct && statement.start > liveUntil) continue;

    const assigned = ASSIGNED.exec(text);
    const carriers = direct ? [{ at: direct.start, origin: direct }] : [];
    let isWrapped = false;
    for (const { 0: word, index } of text.matchAll(MENTION)) {
      if (index < (assigned?.[0].length ?? 0)) continue;
      for (const name of [word, ...word.split(".", 2)]) {
        const holder = holders.get(name);
        isWrapped ||= wrappers.has(name) && defined === undefined;
        if (!holder || holder.until < statement.start) continue;
        carriers.push({ at: statement.start + index, origin: holder.origin });
      }
    }
    const origin = carriers[0]?.origin;
    if (!origin || stopAt?.test(text)) {
      if (assigned && !assigned[0].includes("[")) holders.delete(assigned[1] as string);
      continue;
    }

    const sink = usesIn(source, use, statement).find((each) =>
      carriers.some(({ at }) => (firstArgument ? follows : feeds)(source, at, each)),
    );
    if (sink || isWrapped) flows.push({ ...(sink ?? trimmed(statement, text)), origin });

    const isGlobal = source.kind === "script" && /^\S/.test(text);
    const names = receivers(text, assigned?.[1]);
    const isReturned = /^\s*return\b/.test(text);
    if (isReturned || defined) names.push(enclosing);
    const until = isGlobal || isReturned ? Infinity : statement.end + LOCAL_REACH;
    for (const name of names) holders.set(name, { origin, until });
    if (names.length > 0) liveUntil = Math.max(liveUntil, until);
  }
  return flows;
}

function usesIn(source: Source, use: Sign, { start, end }: Span): readonly Span[] {
  const uses = source.find(use);
  return uses.slice(firstFrom(uses, start), firstFrom(uses, end));
}

/** A call takes what follows it. A pipe, or a `.then`, takes what comes before. */
function feeds(source: Source, offset: number, use: Span): boolean {
  if (source.text[use.start] === "|") return offset < use.start;
  if (offset >= use.start) return true;
  return /\||\.then\(/.test(source.slice({ start: offset, end: use.end }));
}

function follows(source: Source, offset: number, use: Span): boolean {
  return offset >= use.end && !/[\s,]/.test(source.slice({ start: use.end, end: offset }));
}

function receivers(text: string, assigned: string | undefined): string[] {
  const matches = RECEIVERS.flatMap((pattern) => [...text.matchAll(pattern)]);
  const names = [assigned, ...matches.map((match) => match.slice(1).find(Boolean))];
  return names.filter((name): name is string => !!name && !/^(?:null|-|\d+)$/.test(name));
}

function functionName(statement: string): string | undefined {
  return FUNCTION.exec(statement)?.slice(1).find(Boolean);
}

function functionsWith(source: Source, use: Sign): Set<string> {
  const names = new Set<string>();
  let enclosing: string | undefined;
  for (const statement of statementsOf(source)) {
    const text = source.slice(statement);
    enclosing = functionName(text) ?? (/^\w/.test(text) ? undefined : enclosing);
    if (enclosing && source.within(use, statement)) names.add(enclosing);
  }
  return names;
}

function trimmed({ start, end }: Span, text: string): Span {
  return { start: start + text.length - text.trimStart().length, end };
}
