import { resolve } from "node:path";
import { familyOf } from "@sc/core/scripts";
import { readScript } from "../command-line/tool-command.js";

const SHELLS = new Set(["sh", "bash", "dash", "ksh", "zsh"]);

// A converted copy would lie in another folder, where `dirname "$0"` finds none of the skill's
// files. So the shell evaluates the converted text, with `$0` still naming the script. Evaluated
// text has no BASH_SOURCE, so a variable of ours stands in for it.
const CONVERT = `sc_lf() { command -p sed -e 's/\r$//' -e '1s/^\ufeff//' -e 's/BASH_SOURCE/sc_source/g' "$1"; }`;
const RUN = 'sc_source=$0; eval "$(sc_lf "$0")"';
// The files that such a script sources were saved in the same way.
const SOURCE = `source() { if [ -f "$1" ] && command -p grep -q '\r$' "$1"; then local sc_source=$1; shift; eval "$(sc_lf "$sc_source")"; else builtin source "$@"; fi; }; .() { source "$@"; }`;

/** `argv`, changed so that a shell script saved with CRLF runs as if it had LF. */
export function withUnixLineEnds(argv: readonly string[], cwd: string): readonly string[] {
  const shell = familyOf(argv[0] ?? "");
  // The script follows the shell's options. With `-c` there is none.
  const index = argv.findIndex((word, at) => at > 0 && !/^-[abd-z]+$/.test(word));
  const script = argv[index];
  if (!SHELLS.has(shell) || !script || script.startsWith("-")) return argv;
  if (!readScript(resolve(cwd, script)).includes("\r\n")) return argv;
  const program = [CONVERT, ...(shell === "bash" ? [SOURCE] : []), RUN].join("; ");
  return [...argv.slice(0, index), "-c", program, ...argv.slice(index)];
}
