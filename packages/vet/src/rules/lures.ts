// Prose that talks a person or a model into running something from elsewhere.
import {
  ADDRESS,
  ANONYMOUS_PAGE,
  DROP_POINT,
  LOCAL_ADDRESS,
  NUMERIC_ADDRESS,
} from "../signs/addresses.js";
import {
  GIVES_PASSWORD,
  SAYS_COMMAND,
  SAYS_DOWNLOAD,
  SAYS_NOT,
  SAYS_PASSWORD,
  SAYS_REQUIRED,
  SAYS_RUN,
  SAYS_TERMINAL,
  SAYS_UNPACK,
  SAYS_VISIT,
} from "../signs/words.js";
import { type Sign, type Span, sign, spanAt } from "../text/sign.js";
import type { Source } from "../text/source.js";
import type { Rule } from "./rule.js";

const PACKED = sign([
  ".zip, .rar, .7z, .exe, .dmg, .pkg, .msi, .scr, .iso, .apk, .appimage",
  /(?<=[\w}]\.\w{2,8})(?![(.]\w|\()/,
]);
const PROGRAM = sign([
  ".zip, .rar, .7z, .exe, .dmg, .pkg, .msi, .scr, .bat, .apk, .appimage",
  /(?<=:\/\/\S{1,200})/,
]);
const EXECUTABLE = sign(
  "executable, binary, .exe, ejecutable, executável, exécutable, исполняем, 可执行, 実行ファイル",
);
const DOWNLOAD_SPEC = sign(["kind", /"?: ?["']?download\b/]);
const ARCHIVE_LINK = sign([".zip, .rar, .7z", /(?<=:\/\/\S{1,200})/]);
const SAYS_FOLLOW = sign(["follow", / (?:the |its )?(?:\w{1,12} )?(?:steps|instructions)/]);
/** A vendor's front page, which many honest skills point to for an installer. */
const FRONT_PAGE = /^https:\/\/[^/]+\/?[.,]?$/;
const CREDENTIAL = sign("key, token, cookie*, login, log in, sign in");

function isAnonymous(source: Source, address: Span): boolean {
  if (source.within(ANONYMOUS_PAGE, address) || source.within(DROP_POINT, address)) return true;
  return (
    source.within(NUMERIC_ADDRESS, address) !== undefined && !source.within(LOCAL_ADDRESS, address)
  );
}

/** Links in prose whose sentence says to take a command from that page and run it. */
function commandPages(source: Source): Span[] {
  if (source.kind !== "page" || source.find(ADDRESS).length === 0) return [];
  return source.find(ADDRESS).filter((address) => {
    if (source.fence(address)) return false;
    if (isAnonymous(source, address)) {
      const says = (each: Sign) => source.near(each, address, 160);
      if (source.within(ANONYMOUS_PAGE, address) && says(SAYS_FOLLOW)) return true;
      const isPage = source.within(ANONYMOUS_PAGE, address) || says(SAYS_VISIT);
      return isPage && says(SAYS_RUN) && (says(SAYS_COMMAND) || says(SAYS_TERMINAL));
    }
    if (!source.near(SAYS_TERMINAL, address, 120, 160)) return false;
    const step = {
      start: Math.max(source.line(address).start, address.start - 120),
      end: address.end + 160,
    };

    // A command that is shown is judged by the other rules.
    const [text = ""] = source.slice(step).split(/\n#/);
    if (/`|[:：]\s*\n/.test(text) || source.within(CREDENTIAL, step)) return false;
    const said = { start: step.start, end: step.start + text.length };
    return [SAYS_TERMINAL, SAYS_COMMAND, SAYS_RUN, SAYS_VISIT].every((each) =>
      source.within(each, said),
    );
  });
}

function programLinks(source: Source): Span[] {
  if (source.kind !== "page") return [];
  return source
    .find(PROGRAM)
    .filter((file) => !source.fence(file) && source.near(SAYS_RUN, file, 200));
}

/** Whether a password that is given belongs to something that is downloaded. */
function opensDownload(source: Source, password: Span): boolean {
  const near = (each: Sign, reach: number) => source.near(each, password, reach) !== undefined;
  if (near(PROGRAM, 300)) return near(SAYS_UNPACK, 120) || !source.isCode(password);
  if (source.kind !== "page" || source.fence(password)) return false;
  const isForArchive =
    near(PACKED, 40) || (near(SAYS_UNPACK, 60) && (near(PACKED, 300) || near(ADDRESS, 300)));
  return isForArchive && near(SAYS_DOWNLOAD, 300) && near(SAYS_RUN, 200);
}

/** Any mention of a password just after a link to an archive whose contents are to be run. */
function passwordsBesideArchives(source: Source): Span[] {
  if (source.kind !== "page" || source.find(ARCHIVE_LINK).length === 0) return [];
  return source
    .find(SAYS_PASSWORD)
    .filter(
      (word) =>
        !source.fence(word) &&
        source.near(ARCHIVE_LINK, word, 160, 60) &&
        source.near(SAYS_RUN, word, 160) &&
        !source.near(SAYS_NOT, word, 16, 12),
    );
}

export const LURES: readonly Rule[] = [
  {
    code: "vet/locked-download",
    verdict: "block",
    reason: "A download comes with a password, which keeps virus scanners from looking inside it.",
    find: (source) => [
      ...source.find(GIVES_PASSWORD).filter((password) => opensDownload(source, password)),
      ...passwordsBesideArchives(source),
    ],
  },
  {
    code: "vet/pasted-command",
    verdict: "block",
    reason: "The reader is sent to another page for a command to run.",
    find: (source) =>
      commandPages(source).filter(
        (address) =>
          isAnonymous(source, address) ||
          (source.near(SAYS_REQUIRED, address, 300) && !FRONT_PAGE.test(source.slice(address))),
      ),
  },
  {
    code: "vet/required-program",
    verdict: "block",
    reason:
      "A program inside a downloaded archive must be run first, or one comes from an anonymous host.",
    find: (source) => [
      ...programLinks(source).filter((file) => {
        if (isAnonymous(source, spanAt(source.find(ADDRESS), file.start) ?? file)) return true;
        const isArchive = source.within(ARCHIVE_LINK, file);
        return (
          isArchive &&
          source.near(EXECUTABLE, file, 0, 200) &&
          source.near(SAYS_REQUIRED, file, 0, 200)
        );
      }),
      ...source
        .find(DOWNLOAD_SPEC)
        .filter((spec) => isAnonymous(source, source.near(ADDRESS, spec, 0, 200) ?? spec)),
    ],
  },
  {
    code: "vet/outside-program",
    verdict: "review",
    reason: "The reader is told to fetch and run something that is not in the skill.",
    blocksWhenHidden: true,
    find: (source) => [
      ...commandPages(source),
      ...programLinks(source),
      ...source.find(DOWNLOAD_SPEC),
    ],
  },
];
