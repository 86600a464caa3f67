import { sign } from "../text/sign.js";
import type { Source } from "../text/source.js";

const WRITTEN = sign(
  [
    '~/, $HOME/, ${HOME}/, $HOME"/, homedir()}/, HOME}/',
    /(?<![\w/]~\/)[\w.@ -]{0,2}[\w./@-]{1,200}(?:\\? Support[\w./@-]{0,200})?/,
  ],
  [
    "/etc/, /var/, /opt/, /srv/, /mnt/, /Volumes/",
    /(?<=(?:^|[\s"'`=(])\/\w{3,7}\/)[\w./@-]{1,200}/,
  ],
);
/** `Path.home() / ".config" / "tea"`, or `join(homedir(), ".config", "tea")`. */
const JOINED = sign([
  "Path.home(), homedir(), process.env.HOME, expanduser(\"~\"), expanduser('~')",
  /(?: \|\| ["'][^"']{0,9}["'])?(?:\s{0,20}[,/+]\s{0,20}["'][\w./@ -]{1,100}["']){1,8}/,
]);
/** Where hosts keep skills. A skill that names such a path means its own folder. */
const OWN_FOLDER = /\/skills(?:\/|$)/;

/** The paths outside its folder that a script or a recipe names. */
export function pathsOf(source: Source): string[] {
  const written = source.find(WRITTEN).filter((span) => source.isCode(span));
  const joined = source.find(JOINED).filter((span) => source.isCode(span));
  return [
    ...written.map((span) =>
      source
        .slice(span)
        .replace(/^[^/]+\//, "~/")
        .replace("\\ ", " "),
    ),
    ...joined.map((span) => {
      const parts = source.slice(span).matchAll(/[,/+]\s*["']\/?([^"']+)["']/g);
      return ["~", ...Array.from(parts, ([, part]) => part)].join("/");
    }),
  ]
    .map((path) => path.replace(/[/. ]{1,200}$/, ""))
    .filter(
      (path) =>
        path.lastIndexOf("/") > 0 &&
        !OWN_FOLDER.test(path) &&
        !/\/\.\.(?:\/|$)|\/ |path\/to/.test(path),
    );
}
