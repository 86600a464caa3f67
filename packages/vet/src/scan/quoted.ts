// Tells a pattern that is quoted, as a security skill quotes it, from one that is meant to be run.
// A quoted pattern still asks for review, so no wording can turn a match into a pass.
import { STARTS_PROCESS } from "../signs/code.js";
import { SAYS_REQUIRED } from "../signs/words.js";
import { firstFrom, type Span, sign, spansIn } from "../text/sign.js";
import type { Source } from "../text/source.js";
import { trace } from "../text/trace.js";

/** "Example", "warning" and "important" are left out, since traps use them as much as anyone. */
const WARNS = sign(
  [
    "never, do not, don't, don’t, not to",
    /\*{0,2}:?\s(?:ever )?(?:run|execute|paste|follow|install|do|use|pipe|allow|trust)\b(?! (?:this skill|the skill|worry))/,
  ],
  `malicious*, malware, attack*, red flag*, suspicious, dangerous, danger, destructive, threat*, detect*,
  exfiltrat*, injection*, phishing, scam*, exploit*, vulnerab*, backdoor*, trojan*, stealer*, unsafe,
  reverse shell*, reverse_shell*, obfuscat*, blocked, blocklist*, blacklist*, denylist*, deny, reject*, refuse*,
  forbidden, flag, flags, flagged, avoid, careful, stops, blocks, prevent*, catches, some skills,
  skills that, a skill that, if a skill, untrusted, watch out, beware, look for, indicator*, severity, risk*, bad:, ❌, 🚩, 🚫, ⛔,
  malicios*, peligros*, sospechos*, nunca ejecut*, no ejecut*, ataque*, malveillant*, dangereu*,
  bösartig*, gefährlich*, verdächtig*, niemals, angriff*, вредонос, опасн, подозрит, атак,
  никогда не, не запуска, 恶意, 惡意, 危险, 危險, 攻击, 可疑, 切勿, 不要运行, 不要执行, 禁止, 风险, 检测, 拦截,
  悪意, 危険, 攻撃, 実行しない, 악성, 위험, 공격`,
);
/** Asks for the thing to be done after all. */
const URGES = sign(
  [
    "run, execute, paste, copy",
    /(?<!(?:never|not|n't|n’t|to|you|they|that|who|which|or|and|can|may|will|would)\W{1,3}\w{3,7})(?::| (?:this|it|these|the following|the (?:command|line|snippet|example))\b)/,
  ],
  ["false positive*, false alarm*", /(?<=(?:is|it's|as) an? .{11,14})/],
  ["not, no, isn't", / (?:a )?(?:malicious|malware|dangerous|suspicious|risk)\b/],
  ["install", /(?<=(?:^|["{ ]|pre|post)install)"?:/],
  `anyway, to install, to set up, to activate, to get started, is harmless, is safe, ejecuta est*, 请运行,
  请执行, выполните, запустите, 実行してください`,
);
const POINTS_BACK = sign([
  "run, execute, paste",
  /(?<!(?:never|not|n't|n’t)\W{1,3}\w{3,7}) (?:the |that )?(?:(?:command|line|example|snippet) (?:above|below|shown)|above\b|it anyway)/,
]);
const LISTS_PATTERNS = sign("rules, patterns, signatures, re.compile, new RegExp");
const HEADING = sign(["# ", /(?<=^#{1,6} ).{0,200}/]);
const SETUP_HEADING =
  /^# \W{0,9}(?:install|set ?up|prereq|requirements|quick ?start|getting started|first run|usage|how to use)/i;
/** Inline code that could not be run as it is: a decoder with no input, or a command with a gap. */
const FRAGMENT = /`(?:\| ?)?base64 -{1,2}\w{1,6} ?\\?\||`(?:echo|curl|wget) ["']?(?:\.\.\.|…|<\w)/;
const CHECKING_FILE = /test|spec|fixture|pattern|rule|signature|scan|audit|guard|threat|secur/i;
const MANIFEST = /(?:^|\/)(?:package|hooks|settings|\.?mcp)\.json$/;

/** Gives a test of whether one of a rule's matches is only quoted. */
export function quotedTest(source: Source, matches: readonly Span[]): (match: Span) => boolean {
  if (MANIFEST.test(source.path)) return () => false;
  if (source.kind !== "script") {
    const pointsBack =
      matches.length > 0 && source.find(POINTS_BACK).some((span) => isOwnVoice(source, span));
    return (match) => !pointsBack && isWarning(source, match);
  }
  let isRunLater: boolean | undefined;
  return (match) => {
    if (source.isComment(match)) return !source.near(URGES, match, 200, 0);
    if (!isArgument(source, match)) return false;

    isRunLater ??= trace(source, matches, STARTS_PROCESS).some(
      (use) => stringStart(source, use) === undefined,
    );
    return (
      !isRunLater &&
      (CHECKING_FILE.test(source.path) ||
        [WARNS, LISTS_PATTERNS].some((each) => source.near(each, match, 600, 200)))
    );
  };
}

function isWarning(source: Source, match: Span): boolean {
  const fence = source.fence(match);
  const headings = headingsAbove(source, fence?.start ?? match.start);
  const block = fence && fence.end - fence.start < 2000 ? fence : source.line(match);
  const around = {
    start: Math.max(block.start - 300, headings[0]?.start ?? 0),
    end: block.end + 120,
  };
  const isListed = !fence && headings[0] && source.within(WARNS, headings[0]);
  const isUrged = (isListed ? [URGES] : [URGES, SAYS_REQUIRED]).some((each) =>
    spansIn(source.find(each), around).some((span) => isOwnVoice(source, span)),
  );
  if (isUrged) return false;
  if (!fence && FRAGMENT.test(source.slice(block))) return true;
  const isStep = headings[0] && SETUP_HEADING.test(source.slice(headings[0]));
  if (isStep && !isArgument(source, match)) return !fence && !!source.within(WARNS, block);
  if (source.kind === "data" && CHECKING_FILE.test(source.path)) return true;
  return [around, ...headings].some((span) => source.within(WARNS, span));
}

/** The heading of the section that holds an offset, and then those of the sections around it. */
function headingsAbove(source: Source, offset: number): Span[] {
  const all = source.kind === "page" ? source.find(HEADING) : [];
  const end = firstFrom(all, offset);
  const chain: Span[] = [];
  let level = Infinity;
  for (const heading of all.slice(Math.max(end - 60, 0), end).reverse()) {
    const own = heading.start - source.line(heading).start;
    if (own >= level || source.fence(heading)) continue;
    chain.push(heading);
    level = own;
  }
  return chain;
}

/** False for words that the page itself quotes: in a code block, a table or quotation marks. */
function isOwnVoice(source: Source, span: Span): boolean {
  if (source.fence(span)) return false;
  const before = source.slice({ start: source.line(span).start, end: span.start });
  if (source.kind === "data" || /^\w{1,20}:/.test(before)) return true;
  return !before.startsWith("|") && before.split(/["“”`「」«»]/).length % 2 === 1;
}

/** Whether a span is inside a string that is not handed straight to a shell. */
function isArgument(source: Source, span: Span): boolean {
  const opening = stringStart(source, span);
  return (
    opening !== undefined && !source.within(STARTS_PROCESS, { start: opening - 60, end: opening })
  );
}

/** Where the string or regex literal that holds a span opens, if it is on the same line. */
function stringStart(source: Source, span: Span): number | undefined {
  let opening: number | undefined;
  for (let at = source.line(span).start; at < span.start; at++) {
    const char = source.text[at] as string;
    if (char === "\\") at++;
    else if (opening !== undefined) opening = char === source.text[opening] ? undefined : opening;
    else if ("\"'`".includes(char)) opening = at;
    else if (char === "/" && /(?:^|[(:,=[]) *$/.test(source.slice({ start: at - 2, end: at })))
      opening = at;
  }
  return opening;
}
