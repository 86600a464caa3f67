// The one rule for which files of a skill are code. All the others are its data.
import { createHash } from "node:crypto";
import {
  closeSync,
  constants,
  type Dirent,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  type Stats,
  statSync,
} from "node:fs";
import { join, relative, sep } from "node:path";
import { isGeneratedFolder, isPackageFolder, kindByName } from "./code-names.js";
import { digest } from "./digest.js";
import { isSettled, stampOf } from "./file-stamps.js";
import { isInside, realPath } from "./paths.js";

/** A part of a skill's code. */
interface CodeEntry {
  /** Relative to the skill's folder, with `/`. */
  readonly path: string;
  /** `packages` is a folder such as `node_modules`; `generated` one such as `__pycache__` or `.git`. */
  readonly kind: "file" | "link" | "packages" | "generated";
}

/** The first bytes of a script with a shebang, and of ELF, Mach-O and WebAssembly programs. */
const PROGRAM_START = /^(?:(?:efbbbf)?2321|7f454c46|c[ef]faedfe|cafebabe|0061736d)/;
const MAX_REMEMBERED = 20_000;

const scratch = Buffer.allocUnsafe(64 * 1024);
const hashesByStamp = new Map<string, string>();

/**
 * Whether the file at `path`, relative to a skill's `folder` and with `/`, is code: a script,
 * `SKILL.md`, a manifest, a sidecar or a binary. One that does not exist is judged by its name.
 */
export function isCodeFile(folder: string, path: string): boolean {
  const kind = kindByName(path);
  if (kind === "code") return true;
  const file = join(folder, path);
  const stats = statOf(file);
  if (!stats?.isFile()) return false;
  const isExecutable = (stats.mode & 0o111) !== 0;
  // Archives and some file systems give every file a run bit, so that alone decides little.
  if (kind === "data" && !isExecutable) return false;
  if (isExecutable && !/\.[^/]*$/.test(path)) return true;
  let start = "";
  readChunks(file, (chunk) => {
    start = chunk.toString("hex", 0, 8);
    return false;
  });
  return PROGRAM_START.test(start);
}

/** The code in a skill's folder, sorted. Folders of packages are not entered, nor links followed. */
export function listCode(folder: string): CodeEntry[] {
  const root = realPath(folder);
  const found = new Map<string, CodeEntry["kind"]>();
  const folders = [""];
  for (const parent of folders) {
    const entries = entriesOf(join(root, parent));
    // Code can be loaded by name from a folder that can't be listed.
    if (!entries && parent) found.set(parent.slice(0, -1), "packages");
    for (const entry of entries ?? []) {
      const path = parent + entry.name;
      if (entry.isSymbolicLink()) addLink(path);
      else if (isGeneratedFolder(entry.name)) found.set(path, "generated");
      else if (!entry.isDirectory()) {
        if (isCodeFile(root, path)) found.set(path, "file");
      } else if (isPackageFolder(entry.name)) found.set(path, "packages");
      else folders.push(`${path}/`);
    }
  }

  /** A link is data only if it has a data file's name and leads to a file in the same skill. */
  function addLink(path: string): void {
    const target = realPath(join(root, path));
    const isOwnFile = isInside(target, root) && statOf(target)?.isFile();
    if (isOwnFile && kindByName(path) === "data") return;
    found.set(path, "link");
    if (isOwnFile && isCodeFile(root, path)) {
      found.set(relative(root, target).replaceAll(sep, "/"), "file");
    }
  }

  return [...found]
    .map(([path, kind]) => ({ path, kind }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

/**
 * A SHA-256 in hex that changes with any change to a skill's code, and with no change to its data.
 * Copies of a skill have the same digest, unless they hold installed packages: those are too large
 * to read on each call, so their sizes and times stand for them.
 */
export function codeDigest(skill: { readonly path: string }): string {
  const root = realPath(skill.path);
  return digestFolder(root, root, new Set([root]));
}

function digestFolder(folder: string, root: string, visited: Set<string>): string {
  const describeLink = (path: string): string => {
    const link = join(folder, path);
    const target = realPath(link);
    const text = attempt(() => readlinkSync(link));
    // What lies inside the skill is listed under its own name. A folder above it is not the skill's.
    if (isInside(target, root) || isInside(root, target) || visited.has(target)) return `${text}`;
    if (!statOf(target)?.isDirectory())
      return `${text}\0${isCodeFile(folder, path) && hashFile(target)}`;
    visited.add(target);
    const isPackages = path.split("/").some(isPackageFolder);
    return `${text}\0${isPackages ? stampPackages(target) : digestFolder(target, root, visited)}`;
  };
  const lines = listCode(folder).flatMap(({ path, kind }) => {
    if (kind === "generated") return [];
    const read = kind === "file" ? hashFile : stampPackages;
    return `${kind}\0${path}\0${kind === "link" ? describeLink(path) : read(join(folder, path))}\0`;
  });
  return digest(lines, "hex");
}

function hashFile(file: string): string {
  const stats = statOf(file);
  if (!stats?.isFile()) return "";
  const stamp = stampOf(stats);
  const known = hashesByStamp.get(stamp);
  if (known) return known;
  const canRemember = isSettled(stats);
  const hash = createHash("sha256");
  readChunks(file, (chunk) => Boolean(hash.update(chunk)));
  const hex = hash.digest("hex");
  if (hashesByStamp.size >= MAX_REMEMBERED) hashesByStamp.clear();
  if (canRemember) hashesByStamp.set(stamp, hex);
  return hex;
}

function stampPackages(top: string): string {
  const lines: string[] = [];
  const folders = [top];
  for (const folder of folders) {
    for (const entry of entriesOf(folder) ?? []) {
      const path = folder + sep + entry.name;
      if (!entry.isDirectory()) {
        const stats = statOf(path);
        lines.push(`${path.slice(top.length)}\0${stats?.size}\0${stats?.mtimeMs}\0`);
      } else if (!isGeneratedFolder(entry.name) && entry.name !== ".cache") folders.push(path);
    }
  }
  return digest(lines.sort());
}

/** Hands a file to `take` piece by piece, for as long as that returns true. */
function readChunks(file: string, take: (chunk: Buffer) => boolean): void {
  attempt(() => {
    const descriptor = openSync(file, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
    try {
      let size = readSync(descriptor, scratch);
      while (size > 0 && take(scratch.subarray(0, size))) size = readSync(descriptor, scratch);
    } finally {
      closeSync(descriptor);
    }
  });
}

function entriesOf(folder: string): Dirent[] | undefined {
  return attempt(() => readdirSync(folder, { withFileTypes: true }));
}

function statOf(path: string): Stats | undefined {
  return attempt(() => statSync(path, { throwIfNoEntry: false }));
}

/** A file may be unreadable, or be removed while the folder is read. */
function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
