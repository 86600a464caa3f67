import { HAND_WRITTEN, type Reader } from "../../reading/reader.js";
import { takesNothing } from "./takes-nothing.js";

const PYTHON_ARGV = /\bsys\.argv\b(?!\[0\])|^from sys import .*\bargv\b/m;
const JAVASCRIPT_ARGV =
  /\b(?:process|Bun)\.argv\b(?!\[[01]\])|\bDeno\.args\b|\{[\w ,]{0,80}\b(?:argv|parseArgs)\b[\w ,]{0,80}\} ?(?:from|= ?require\(|= ?process\b)|\butil\.parseArgs\(/;

/** Python and JavaScript that read their arguments by hand, or with Node's `util.parseArgs`. */
export const argv: Reader = {
  origin: "argv",
  recognises(script) {
    const { language, text } = script;
    if (takesNothing(script)) return true;
    if (language === "python") return text.includes("argv") && PYTHON_ARGV.test(text);
    return language === "javascript" && JAVASCRIPT_ARGV.test(text);
  },
  load: async () => (await import("./read-argv.js")).readArgv,
  spelling: HAND_WRITTEN,
};
