import { readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { join } from "node:path";
import { digits, LIMITS, ScError } from "@sc/core/lite";

/** The files of a source, whose content is fetched only when it is read. */
export interface Tree {
  /** The name of the repository, archive or folder. */
  readonly name: string;
  readonly commit?: string;
  /** Everything but folders, by path with `/`. */
  readonly entries: ReadonlyMap<string, EntryKind>;
  /** The content of files, and the targets of links, in the order of `paths`. */
  read(paths: readonly string[]): Promise<Buffer[]>;
  /** Fetches all that these folders hold in one request, ahead of many small reads. */
  prefetch?(folders: readonly string[]): Promise<void>;
}

export type EntryKind = "file" | "program" | "link" | "submodule";

/** The most that is unpacked from an archive, or read from any source. */
export const SOURCE_LIMITS = { maxBytes: 256 * 2 ** 20, maxEntries: 50_000 };

const NEVER_READ = /(?:^|\/)(?:\.git|__MACOSX|\.DS_Store)(?:\/|$)/i;

/** Whether a path belongs to git or to an archiver, and not to any skill. */
export function isNeverRead(path: string): boolean {
  return NEVER_READ.test(path);
}

export function isUnder(path: string, folder: string): boolean {
  return folder === "" || (path[folder.length] === "/" && path.startsWith(folder));
}

export function tooLarge(what: string, limit: string): ScError {
  return new ScError("sources/too-large", `${what} has more than ${limit}.`);
}

/** The tree of a folder on disk. No link is followed. */
export function folderTree(folder: string, name: string): Tree {
  const entries = new Map<string, EntryKind>();
  const { maxBytes, maxEntries } = SOURCE_LIMITS;
  const folders = [""];
  for (const parent of folders) {
    for (const entry of readdirSync(join(folder, parent), { withFileTypes: true })) {
      const path = parent + entry.name;
      if (isNeverRead(entry.name)) continue;
      if (entry.isSymbolicLink()) entries.set(path, "link");
      else if (entry.isFile())
        entries.set(path, isProgram(join(folder, path)) ? "program" : "file");
      else if (entry.isDirectory() && isEntered(path)) folders.push(`${path}/`);
    }
    if (entries.size > maxEntries) throw tooLarge("The folder", `${digits(maxEntries)} files`);
  }
  return {
    name,
    entries,
    async read(paths) {
      const isLink = (path: string) => entries.get(path) === "link";
      const sizes = paths.map((path) => (isLink(path) ? 0 : statSync(join(folder, path)).size));
      if (sizes.reduce((sum, size) => sum + size, 0) > maxBytes) {
        throw tooLarge("The source", `${digits(maxBytes)} bytes to read`);
      }
      return paths.map((path) =>
        isLink(path)
          ? readlinkSync(join(folder, path), "buffer")
          : readFileSync(join(folder, path)),
      );
    },
  };
}

/** A working copy may hold a great many installed packages, which no skill is added with. */
function isEntered(path: string): boolean {
  const isInstalled = /(?:^|\/)(?:node_modules|\.?venv)$/.test(path);
  return !isInstalled && path.split("/").length <= 2 * LIMITS.folderDepth;
}

function isProgram(file: string): boolean {
  return (statSync(file).mode & 0o100) !== 0;
}
