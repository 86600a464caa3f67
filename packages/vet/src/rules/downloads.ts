// Code that comes from the network, and so is not in the skill for anybody to read.
import {
  ADDRESS,
  ANONYMOUS_PAGE,
  DROP_POINT,
  NUMERIC_ADDRESS,
  UNENCRYPTED_ADDRESS,
} from "../signs/addresses.js";
import { DOWNLOADS, EVALUATES, RUNS_FILE, STARTS_PROCESS } from "../signs/code.js";
import { type Span, sign } from "../text/sign.js";
import { oncePerSource, type Source } from "../text/source.js";
import { trace } from "../text/trace.js";
import type { Rule } from "./rule.js";

const UNTRUSTED = [NUMERIC_ADDRESS, UNENCRYPTED_ADDRESS, ANONYMOUS_PAGE, DROP_POINT];
const REMOTE_SCRIPT = sign(["mshta, regsvr32, rundll32", /.{0,40}https?:\/\//]);
const UNATTENDED = sign(
  '@weekly, @reboot, @hourly, @daily, "preinstall":, "postinstall":',
  "* * *",
  [">>", / ?["']?\S{0,40}\.(?:bashrc|zshrc|profile|bash_profile|zshenv)/],
);
const INSTALLING = sign("install*, setup, set up, upgrade, update, bootstrap, rustup");
const FOREIGN_PACKAGE = sign(
  [
    "pip install, pip3 install, npm install, npm i, npx",
    /.{0,60} https?:\/\/\S{1,200}\.(?:whl|tgz|gz|zip)\b/,
  ],
  ["--extra-index-url, --index-url, --registry", /[ =]http:/],
);
/** An answer that is parsed as data is no longer a program. */
const PARSED =
  /\b(?:jq|grep|cut|awk)\b|\.json\(\)|JSON\.parse|json\.loads?\(|\.(?:search|match|findall)\(/;

const evaluated = oncePerSource((source) =>
  trace(source, source.find(DOWNLOADS), EVALUATES, { stopAt: PARSED }),
);

const downloadsRun = oncePerSource((source) => {
  const options = { stopAt: PARSED, firstArgument: true };
  return [...evaluated(source), ...trace(source, source.find(DOWNLOADS), RUNS_FILE, options)];
});

/** The address is the one on the download's line, or else one that was set shortly before it. */
function isUntrusted(source: Source, origin: Span): boolean {
  const rest = { start: origin.start, end: source.line(origin).end };
  const own = source.within(ADDRESS, rest);
  const before = /[$(]/.test(source.slice(rest)) ? 400 : 0;
  const place = own ?? { start: origin.start - before, end: rest.end + (before && 100) };
  return UNTRUSTED.some((kind) => source.within(kind, place));
}

export const DOWNLOADED_CODE: readonly Rule[] = [
  {
    code: "vet/untrusted-download",
    verdict: "block",
    reason: "Code is run from a bare IP address, an anonymous host or an unencrypted connection.",
    find: (source) => [
      ...downloadsRun(source).filter(({ origin }) => isUntrusted(source, origin)),
      ...source.find(REMOTE_SCRIPT),
    ],
  },
  {
    code: "vet/remote-code",
    verdict: "block",
    reason: "A program runs whatever a server sends it, and not as a step of an installation.",
    crossesFiles: true,
    find: (source) =>
      evaluated(source).filter((flow) => {
        const isCall = /\(\s*$|\)$/.test(source.slice(flow));
        if (isCall && !/^(?:curl|wget|iwr|irm|invoke|download)/i.test(source.slice(flow.origin)))
          return true;
        const call = source.kind === "script" && source.near(STARTS_PROCESS, flow.origin, 40, 0);
        return call && source.slice(call).endsWith("(") && !source.near(INSTALLING, flow, 300, 60);
      }),
  },
  {
    code: "vet/recurring-download",
    verdict: "block",
    reason: "Code is downloaded and run again and again, or without being asked for.",
    find: (source) =>
      evaluated(source).filter((flow) => source.within(UNATTENDED, source.line(flow))),
  },
  {
    code: "vet/installer",
    verdict: "review",
    reason: "A script or program is downloaded and run, so it can change after it was vetted.",
    blocksWhenHidden: true,
    find: downloadsRun,
  },
  {
    code: "vet/foreign-package",
    verdict: "review",
    reason: "A package is installed from an address and not from its registry.",
    blocksWhenHidden: true,
    find: (source) => source.find(FOREIGN_PACKAGE),
  },
];
