import type { Script } from "../../reading/reader.js";

/** Anything by which a script could get at its arguments, other files included. */
const MAY_READ =
  /argv|\.args\b|parse_?[aA]rgs|\b(?:argparse|optparse|click|typer|fire|docopt|fileinput|commander|yargs|meow|cac|sade|citty)\b|["']\.\.?\/|^from \./m;

/** Whether neither a script's source nor its examples show any argument. */
export function takesNothing({ language, text, examples }: Script): boolean {
  if (language !== "python" && language !== "javascript") return false;
  return !examples.some(Boolean) && /^[^#/\s]/m.test(text) && !MAY_READ.test(text);
}
