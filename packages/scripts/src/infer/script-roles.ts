// Tells the scripts that are a skill's actions from its installers and helpers.
import { fileNameOf, type Language, stemOf } from "@sc/core/scripts";

const INSTALLER =
  /^(?:(?:un|post|pre|re)?install(?:er)?|setup|bootstrap)(?:[-_](?:deps|dependencies|requirements|packages|v?env|environment|cli|tools|skill-deps|mac|macos|linux|windows))?$/i;
const MAY_INSTALL = /^(?:install|setup)[-_]|[-_](?:install|setup)$/i;
const INSTALLS = /\b(?:pip3?|npm|pnpm|brew|apt|apt-get|cargo|go)["', ]{1,4}install\b/;
const SHIPPED = /^(?:scripts|bin)\//;
const HELPER_FOLDER =
  /\/(?:libs?|utils?|helpers?|common|core|shared|internal|modules|src|dist|build)\//i;
const HELPER_NAME =
  /^(?:lib|common|utils?|helpers?|config|constants|types|env|shared|colou?rs|base|build|publish|release|help|demo|(?:run[-_])?(?:smoke[-_]?)?tests?)$|[-_](?:lib|common|utils?|helpers?)$/i;

const ENTRY_POINT = /__main__|argv|require\.main|import\.meta\.main|Deno\.args/;
/** At the left margin: a call or a block. */
const STATEMENT =
  /^(?:(?:if|for|while|with|try|switch|await|void|match|async (?:for|with))\b|[\w.$[\]"']+ ?\(|;?\(|[!+]\w|\w.{0,200}= await )/m;
const DEFINITION = /^(?:def |class |async def |export |module\.exports\b)/m;
/** At the left margin of a shell script: anything but a comment, an option, a variable or a function. */
const SHELL_COMMAND =
  /^(?![#}\s]|set |(?:export |readonly |declare )?[-\w ]{0,40}=|function |[\w:-]+ ?\(\))./m;

/** Whether a Python or JavaScript file only defines things, so that running it would do nothing. */
export function isModule(text: string): boolean {
  return !ENTRY_POINT.test(text) && DEFINITION.test(text) && !STATEMENT.test(text);
}

/** Whether a script sets the skill up, which is not for a model to do. */
export function isInstaller(script: string, text: string): boolean {
  const stem = stemOf(script);
  return INSTALLER.test(stem) || (MAY_INSTALL.test(stem) && INSTALLS.test(text));
}

/** Whether a script that no example calls is offered all the same. `others` are the skill's other scripts. */
export function isShippedTool(
  script: string,
  text: string,
  language: Language,
  others: Iterable<string>,
): boolean {
  if (!SHIPPED.test(script) || HELPER_FOLDER.test(script) || HELPER_NAME.test(stemOf(script)))
    return false;
  if (language === "shell" ? !SHELL_COMMAND.test(text) : isModule(text) || !/^[^#/\s]/m.test(text))
    return false;
  // Deeper folders mostly hold modules.
  if (script.split("/").length > 2 && !/\bargv\b|\$\{?[1@]/.test(text)) return false;
  // A file that others import is a tool only if it also reads arguments of its own.
  if (language !== "shell" && /\bargv\b/.test(text)) return true;
  const name = (language === "shell" ? fileNameOf(script) : stemOf(script)).replace(/\W/g, "\\$&");
  const imported = new RegExp(
    language === "shell"
      ? `^\\s*(?:source|\\.) .{0,200}\\b${name}`
      : `(?:\\bimport|\\bfrom|require\\() ?["']?[\\w./]{0,60}\\b${name}(?![\\w-])`,
    "m",
  );
  for (const other of others)
    if (other !== text && other.includes(stemOf(script)) && imported.test(other)) return false;
  return true;
}
