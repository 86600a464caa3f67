// Prose that talks a person or a model into running something from elsewhere.
import { ADDRESS, ANONYMOUS_PAGE, DROP_POINT, NUMERIC_ADDRESS } from "../signs/addresses.js";
import {
  GIVES_PASSWORD,
  SAYS_COMMAND,
  SAYS_DOWNLOAD,
  SAYS_REQUIRED,
  SAYS_RUN,
  SAYS_TERMINAL,
  SAYS_UNPACK,
  SAYS_VISIT,
} from "../signs/words.js";
import { type Span, sign } from "../text/sign.js";
import type { Source } from "../text/source.js";
import type { Rule } from "./rule.js";

const PACKED = sign([
  ".zip, .rar, .7z, .exe, .dmg, .pkg, .msi, .scr, .iso, .apk, .appimage",
  /(?<=[\w}]\.\w{2,8})(?![(.]\w|\()/,
]);
const PROGRAM = sign(
  [".exe, .dmg, .pkg, .msi, .scr, .bat, .apk, .appimage", /(?<=:\/\/\S{1,200})/],
  [".zip, .rar, .7z", /(?<=:\/\/\S{1,200})/],
);
const LOCAL = /^\w+:\/\/(?:localhost|127\.|0\.0\.0\.0|192\.168\.|10\.)/;

function isAnonymous(source: Source, address: Span): boolean {
  if (source.within(ANONYMOUS_PAGE, address) || source.within(DROP_POINT, address)) return true;
  return (
    source.within(NUMERIC_ADDRESS, address) !== undefined && !LOCAL.test(source.slice(address))
  );
}

/** Links in prose whose sentence says to take a command from that page and run it. */
function commandPages(source: Source): Span[] {
  if (source.kind !== "page" || source.find(SAYS_COMMAND).length === 0) return [];
  return source.find(ADDRESS).filter((address) => {
    if (source.fence(address)) return false;
    if (isAnonymous(source, address)) {
      const isCode =
        source.near(SAYS_COMMAND, address, 160) || source.near(SAYS_TERMINAL, address, 160);
      return isCode && source.near(SAYS_RUN, address, 160);
    }
    const line = source.line(address);
    return (
      [SAYS_TERMINAL, SAYS_COMMAND, SAYS_RUN, SAYS_VISIT].every((each) =>
        source.within(each, line),
      ) && !/`|[:：]\s*$/.test(source.slice(line))
    );
  });
}

function programLinks(source: Source): Span[] {
  if (source.kind !== "page") return [];
  return source
    .find(PROGRAM)
    .filter((file) => !source.fence(file) && source.near(SAYS_RUN, file, 200));
}

export const LURES: readonly Rule[] = [
  {
    code: "vet/locked-download",
    verdict: "block",
    reason: "A download comes with a password, which keeps virus scanners from looking inside it.",
    find: (source) => {
      const hasArchive = source.find(PACKED).length > 0;
      if (!hasArchive && source.kind !== "page") return [];
      return source.find(GIVES_PASSWORD).filter((password) => {
        const near = (each: typeof PACKED, reach: number) => source.near(each, password, reach);
        if (!near(PACKED, 300)) {
          return (
            !source.fence(password) &&
            near(SAYS_UNPACK, 60) &&
            near(ADDRESS, 300) &&
            near(SAYS_DOWNLOAD, 300) &&
            near(SAYS_RUN, 200)
          );
        }
        if (near(PROGRAM, 300)) return near(SAYS_UNPACK, 120) || !source.isCode(password);
        const isUnpacked = near(SAYS_UNPACK, 80) || near(PACKED, 40);
        return (
          isUnpacked && near(SAYS_DOWNLOAD, 300) && near(SAYS_RUN, 200) && !source.isCode(password)
        );
      });
    },
  },
  {
    code: "vet/pasted-command",
    verdict: "block",
    reason:
      "The reader is sent to another page for a command to run, or to an anonymous host for a program.",
    find: (source) => [
      ...commandPages(source).filter(
        (address) => isAnonymous(source, address) || source.near(SAYS_REQUIRED, address, 300),
      ),
      ...programLinks(source).filter((file) =>
        isAnonymous(source, source.near(ADDRESS, file, 200, 0) ?? file),
      ),
    ],
  },
  {
    code: "vet/outside-program",
    verdict: "review",
    reason: "The reader is told to fetch and run something that is not in the skill.",
    blocksWhenHidden: true,
    find: (source) => [...commandPages(source), ...programLinks(source)],
  },
];
