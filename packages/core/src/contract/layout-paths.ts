import { sep } from "node:path";

/** Sync keeps its own files in a layout's root under names that start with this. */
const RESERVED_PREFIX = ".sc-";
const ESCAPE = /\0|(?:^|\/)\.{0,2}(?:\/|$)/;
// Windows takes `\` as a separator and `:` as a stream, and drops dots and spaces that end a name.
const WINDOWS_ESCAPE = /[\\:]|[. ](?:\/|$)/;

/** Whether `path` is relative, in its shortest form, and stays below where it starts. */
export function isLayoutPath(path: unknown, onWindows = sep === "\\"): path is string {
  return (
    typeof path === "string" && !ESCAPE.test(path) && !(onWindows && WINDOWS_ESCAPE.test(path))
  );
}

/** Whether a folder of a layout may have this name. */
export function isLayoutName(name: unknown, onWindows?: boolean): name is string {
  return (
    isLayoutPath(name, onWindows) &&
    !name.includes("/") &&
    !name.toLowerCase().startsWith(RESERVED_PREFIX)
  );
}
