import type { Rule } from "../rules/rule.js";

/** A rule about a file as a whole. */
export type FileRule = Pick<Rule, "code" | "verdict" | "reason">;

export const FILE_RULES = {
  disguisedProgram: {
    code: "vet/disguised-program",
    verdict: "block",
    reason: "A compiled program is named as if it were a document or a picture.",
  },
  lockedArchive: {
    code: "vet/locked-archive",
    verdict: "block",
    reason: "The archive has a password, which keeps scanners from looking inside it.",
  },
  program: {
    code: "vet/program",
    verdict: "review",
    reason: "This is or holds a compiled program, so what it does can't be read.",
  },
  link: {
    code: "vet/link",
    verdict: "review",
    reason: "This link does not lead to a file of the skill, and was not followed.",
  },
  unread: {
    code: "vet/unread",
    verdict: "review",
    reason:
      "This was not read in full: it is too large, damaged, unreadable or of an unknown format.",
  },
} as const satisfies Record<string, FileRule>;
