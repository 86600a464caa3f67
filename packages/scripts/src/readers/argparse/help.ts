import { formatPercent } from "../../python/strings.js";
import type { Value } from "../../python/values.js";

/** Help as argparse prints it, with `%(default)s` and its like filled in. */
export function expandHelp(help: Value, lookUp: (key: string) => Value): string | undefined {
  if (typeof help !== "string") return undefined;
  if (!help.includes("%")) return help;
  // A lone "%" makes argparse's own --help fail; the text is still worth having as it is.
  const template = help.replace(/%(%|\(\w+\))?/g, (match, known) => (known ? match : "%%"));
  return formatPercent(template, (key) => lookUp(String(key)));
}
