/** A path that a script's output may name. */
export interface NamedPath {
  readonly path: string;
  /** Set for a `MEDIA:` line, which hands a file over whether or not it is new. */
  readonly isMedia: boolean;
}

const MAX_LINE = 2000;
const MAX_CANDIDATES = 400;
const QUOTED = /"([^"]+)"|'([^']+)'|`([^`]+)`/g;
const HAS_EXTENSION = /[^\s./]\.[A-Za-z][A-Za-z\d]{0,7}$/;

/** What looks like a file's path in `text`. Most candidates name no file, so check each one. */
export function namedPaths(text: string): NamedPath[] {
  const media = new Set<string>();
  const others = new Set<string>();
  for (const whole of text.split("\n")) {
    const line = whole.slice(0, MAX_LINE).trim();
    if (line.startsWith("MEDIA:"))
      media.add(
        line
          .slice("MEDIA:".length)
          .trim()
          .replace(/^["'`]|["'`]$/g, ""),
      );
    else if (line.includes(".")) for (const path of candidatesIn(line)) others.add(path);
  }
  // A script usually names its result last.
  return [
    ...[...media].slice(0, MAX_CANDIDATES).map((path) => ({ path, isMedia: true })),
    ...[...others].slice(-MAX_CANDIDATES).map((path) => ({ path, isMedia: false })),
  ].map(({ path, isMedia }) => ({ path: path.replace(/^file:\/\//, ""), isMedia }));
}

function candidatesIn(line: string): string[] {
  const quoted = [...line.matchAll(QUOTED)].map(([match]) => match.slice(1, -1));
  // A path with spaces in it runs from the start of a word to the end of the line.
  const words = line.split(" ");
  const endings = words.slice(-8).map((_, index, last) => last.slice(index).join(" "));
  return [...quoted, ...line.split(/[\s"'`<>()[\]{},;=*]+/), ...endings]
    .map((word) => word.replace(/[.:!]{1,3}$/, ""))
    .filter((word) => HAS_EXTENSION.test(word));
}
