import { ADDRESS } from "../signs/addresses.js";
import { DOWNLOADS, EVALUATES } from "../signs/code.js";
import { type Span, sign, spanAt } from "../text/sign.js";
import type { Source } from "../text/source.js";
import { statementsOf } from "../text/statements.js";

const SOCKET_ADDRESS = sign(["ws://, wss://", /[^\s"'`<>)\]]{1,300}/]);
const CONNECTS = sign(
  [
    "HTTPSConnection, HTTPConnection, SMTP, SMTP_SSL, IMAP4_SSL",
    /\(["'][\w.-]{4,100}["'](?:, ?\d{2,5})?/,
  ],
  ["hostname", /: ?["'][\w.-]{4,100}["'](?:,\s{0,20}port: ?\d{2,5})?/],
);
const WITHOUT_SCHEME = sign([
  "curl, wget",
  /(?: -[sSLfq]{1,5}| -O-){0,4} ["']?(?:[\w-]{1,63}\.){1,5}[a-z]{2,20}(?::\d{1,5})?(?=[/"'\s?])/,
]);
const HOST =
  /^\w+:\/\/(?:[^/@]{1,100}@)?((?:[a-z\d-]+\.)+[a-z\d]{1,24}|localhost|\[[\da-f:]+\])(:\d{1,5})?(?![\w.${<-])/i;
/** What comes before an address that is called, or kept to be called. */
const CALLED_AFTER =
  /(?:\b(?:GET|POST|PUT|PATCH|DELETE|https?|xh)[`*]* |\.(?:get|post|put|patch|delete|request)\(\s*|(?:base|api|endpoint|server|host)[\w ]{0,12}[*"']{0,2} ?[:=][*\s]{0,4})f?["'`]?$/i;
/** What comes before an address that is shown, or sent as a value. */
const SHOWN_AFTER =
  /\b(?:print\w*|echo|console\.\w+|log\w*\.\w+|Error|exit|die)\b[^|`]*$|(?:xmlns\S*|href|src|referer|origin|homepage|help|docs?\w*|\$schema|scopes?|redirect_?ur[il]|link|website|example)["']? ?[:=] ?\[?\\?f?["'`]?$/i;
const NAMESPACE =
  /(?:^|\.)(?:w3\.org|schema\.org|json-schema\.org|purl\.org)$|^(?:schemas|ns)\.|^your[-.]/;

/** The hosts that a script or a recipe calls. Links for people to read are left out. */
export function hostsOf(source: Source): string[] {
  if (source.kind === "data" && !/(?:config|settings|mcp)[^/]*$/i.test(source.path)) return [];
  const hosts: string[] = [];
  for (const address of [...source.find(ADDRESS), ...source.find(SOCKET_ADDRESS)]) {
    const [, name, port = ""] = HOST.exec(source.slice(address)) ?? [];
    if (name === undefined || NAMESPACE.test(name)) continue;
    const host = name.toLowerCase() + port;
    if (!hosts.includes(host) && hosts.length < 200 && isCalled(source, address)) hosts.push(host);
  }
  for (const span of source.find(CONNECTS).filter((each) => source.isCode(each))) {
    const [, name, port] = /["'](.+\..+|localhost)["']\D*(\d*)/.exec(source.slice(span)) ?? [];
    if (name) hosts.push(port ? `${name}:${port}` : name);
  }
  for (const span of source.find(WITHOUT_SCHEME).filter((each) => source.isCode(each))) {
    if (!source.within(EVALUATES, source.line(span)))
      hosts.push(
        source
          .slice(span)
          .replace(/^.*[ "']/, "")
          .toLowerCase(),
      );
  }
  return hosts;
}

function isCalled(source: Source, address: Span): boolean {
  const line = source.line(address);
  const before = source.slice({
    start: Math.max(line.start, address.start - 160),
    end: address.start,
  });
  const isCode = source.isCode(address);
  if (!isCode && (source.kind === "script" || source.fence(address))) return false;
  const download = source.near(
    DOWNLOADS,
    { start: address.start, end: address.start },
    isCode ? 600 : before.length,
    0,
  );
  if (download) {
    const statement = isCode ? (spanAt(statementsOf(source), address.start) ?? line) : line;
    const call = source.within(DOWNLOADS, { start: statement.start, end: address.start });
    const isApart =
      call && !isCode && source.slice({ start: call.start, end: address.start }).includes("`");
    if (call && !isApart)
      return isTarget(source, call, address) && !source.within(EVALUATES, statement);
  }
  if (CALLED_AFTER.test(before.slice(-40))) return true;
  return source.kind === "script" && /(?:["'`=]|:-)$/.test(before) && !SHOWN_AFTER.test(before);
}

/** False for an address inside a request's body, query or header. */
function isTarget(source: Source, call: Span, address: Span): boolean {
  const between = source.slice({ start: call.start, end: address.start });
  return (
    !/(?:\w["']?: ?\[?\\?["']?|[^-]\w=["']?|\]\()$/.test(between.slice(-12)) ||
    /--url=["']?$|\burl: ["'`]$/.test(between.slice(-12))
  );
}
