import type { HostFolder, HostLayout } from "../exporter.js";
import { isObject } from "../json.js";
import { ScError } from "../sc-error.js";
import { isLayoutName, isLayoutPath } from "./layout-paths.js";

export const LAYOUT_SHAPE =
  "{ root, folders: [{ name, plugin, files: [{ path, content or copyFrom }] }] }";

/** Refuses a layout that is malformed, has a path that leaves its folder, or uses a path twice. */
export function checkLayout(layout: unknown): asserts layout is HostLayout {
  for (const fault of findLayoutFaults(layout)) throw fault;
}

/** Everything that is wrong with a layout. `onWindows` applies that system's stricter rules. */
export function* findLayoutFaults(layout: unknown, onWindows?: boolean): Generator<ScError> {
  if (!isLayout(layout)) {
    yield new ScError("exporter/failed", `An exporter's layout must be ${LAYOUT_SHAPE}.`);
    return;
  }
  const { root, folders } = layout;
  if (root !== "" && root !== "." && !isLayoutPath(root, onWindows)) yield unsafe(root);
  const names = new Set<string>();
  for (const folder of folders) {
    const { name } = folder;
    if (!isLayoutName(name, onWindows)) yield unsafe(name);
    else if (names.has(name.toLowerCase())) yield repeated(name);
    else names.add(name.toLowerCase());
    yield* findPathFaults(folder, onWindows);
  }
}

/** Checks the structure only. Names and paths are checked by `findLayoutFaults`. */
export function isLayout(value: unknown): value is HostLayout {
  const isFile = (file: unknown) =>
    isObject(file) && typeof ("content" in file ? file.content : file.copyFrom) === "string";
  const isFolder = (folder: unknown) =>
    isObject(folder) &&
    typeof folder.plugin === "string" &&
    Array.isArray(folder.files) &&
    folder.files.every(isFile);
  return isObject(value) && Array.isArray(value.folders) && value.folders.every(isFolder);
}

function* findPathFaults({ name, files }: HostFolder, onWindows?: boolean): Generator<ScError> {
  const paths = new Set<string>();
  for (const { path } of files) {
    if (!isLayoutPath(path, onWindows)) yield unsafe(path);
    else if (paths.has(path)) yield repeated(`${name}/${path}`);
    else paths.add(path);
  }
  // One path can't be both a file and a folder.
  for (const path of paths) {
    for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1)) {
      if (paths.has(path.slice(0, end))) yield repeated(`${name}/${path.slice(0, end)}`);
    }
  }
}

function unsafe(path: unknown): ScError {
  const message = `The exporter's path ${JSON.stringify(path)} does not stay inside its folder.`;
  const hint = "An exporter's paths are relative, with `/`, and have no `.` or `..` in them.";
  return new ScError("sync/unsafe-path", message, { hint });
}

function repeated(path: string): ScError {
  const message = `The exporter describes ${JSON.stringify(path)} twice.`;
  return new ScError("sync/duplicate-path", message);
}
