// Code that is written so that a reader can't tell what it does.
import { DECODES, EVALUATES, RUNS_FILE } from "../signs/code.js";
import { type Span, sign } from "../text/sign.js";
import type { Source } from "../text/source.js";
import { trace } from "../text/trace.js";
import type { Rule } from "./rule.js";

const ENCODED_COMMAND = sign([
  "powershell, pwsh",
  /.{0,100} ["']?[-/]e(?:c|n[a-z]{0,12})?["']?,? ["']?[a-z\d+/]{16,200}/,
]);
const VARIABLE_AS_COMMAND = sign(["$", /(?<=^ {0,9}"?\$)(?=\(|\{?\w{1,40}\}?"? ?&?$)/]);
const OBFUSCATOR_OUTPUT = sign(
  ["_0x*", /[\da-f]{4,6}\b.{0,80}_0x[\da-f]{4,6}\b.{0,80}_0x/],
  ["eval(function(", /p,a,c,k,e/],
  ["__pyarmor__, pyarmor_runtime", /\(/],
  "[][(![]+[])",
  [
    "getattr",
    /\((?:__builtins__|builtins|__import__\(["']\w{1,20}["']\)), ?["'](?:exec|eval|system|popen)/,
  ],
);
/** Decoded text that is parsed as data is no longer a program. */
const PARSED = /\bjq\b|JSON\.parse|json\.loads?\(/;

const PIECES = sign(
  [
    "'+, \"+, ' +, \" +",
    /(?<=(?<![+] ?)["'][\w./ -]{1,20}["'] ?\+)(?: ?["'][\w./ -]{1,20}["'] ?\+?){1,12}/,
  ],
  ["['*, [\"*", /[\w./: -]{1,8}["'](?:, ?["'][\w./: -]{1,8}["']){1,24}\](?=[\s\S]{0,60}\.join\()/],
);
const TELLING_WORD =
  /child_?process|subprocess|eval|exec|system|fetch|curl|wget|https?:|base64|id_rsa|\.ssh/gi;

/** Strings joined from pieces that spell a word for running or sending, which no one piece has. */
function splitWords(source: Source): Span[] {
  return source.find(PIECES).filter((span) => {
    const text = source.slice({ start: span.start - 20, end: span.end });
    const words = text.replace(/["'] ?[+,] ?["']/g, "").match(TELLING_WORD) ?? [];
    return source.isCode(span) && words.some((word) => !text.includes(word));
  });
}

export const HIDDEN_CODE: readonly Rule[] = [
  {
    code: "vet/decoded-code",
    verdict: "block",
    reason: "Encoded text is decoded and then run.",
    crossesFiles: true,
    find: (source) => [
      ...source.find(ENCODED_COMMAND),
      ...trace(source, source.find(DECODES), EVALUATES, { stopAt: PARSED }),
      ...trace(source, source.find(DECODES), VARIABLE_AS_COMMAND, { stopAt: PARSED }).filter(
        ({ origin }) => !source.slice(origin).includes("("),
      ),
      ...trace(source, source.find(DECODES), RUNS_FILE, { stopAt: PARSED, firstArgument: true }),
    ],
  },
  {
    code: "vet/split-words",
    verdict: "block",
    reason:
      "Several words for running or sending are spelled in pieces, as if to get past a scanner.",
    find: (source) => {
      const words = splitWords(source);
      return words.length > 1 ? words : [];
    },
  },
  {
    code: "vet/obfuscated-code",
    verdict: "review",
    reason: "The code has been obfuscated, so what it does can't be read.",
    blocksWhenHidden: true,
    find: (source) => [...source.find(OBFUSCATOR_OUTPUT), ...splitWords(source)],
  },
];
