import { type Dirent, readdirSync, statSync } from "node:fs";
import { sep } from "node:path";
import { LIMITS } from "@sc/core/lite";
import { isScriptPath } from "@sc/core/scripts";
import { isSettled, stampOf } from "@sc/core/system";

/** What a catalog is made from. Of any other file, only the name matters. */
const IS_READ =
  /^(skills?\.md|(_?meta|skill|manifest|package)\.json|[^.]+)$|\.(md|ya?ml|toml|txt)$/i;
const IS_SKIPPED = /^(\.git|\.hg|\.svn|\.tox|\.?venv|__pycache__|node_modules|site-packages)$/;

/** A file or folder as it was last seen. */
interface Seen {
  readonly path: string;
  /** Changes whenever it does. Empty while it is absent. */
  stamp?: string;
  /** A folder's entries, as one text. */
  names?: string;
  /** Those of them that are looked at in turn. */
  children?: Seen[];
  /** A folder that changed so lately that it might change again, and keep its stamp. */
  isRecent?: boolean;
}

/** Compares trees with how they were, reading only the folders whose entries may have changed. */
export class TreeScanner {
  #roots: Seen[] = [];

  /** Yields, for each file and folder, whether it has changed since the last scan. */
  *scan(paths: readonly string[]): Generator<boolean> {
    this.#roots = carryOver(paths, this.#roots);
    const entered = new Set<string>();
    let level = this.#roots;
    // A skill at the deepest level has folders of its own.
    for (let depth = 0; level.length > 0 && depth <= 2 * LIMITS.folderDepth; depth++) {
      for (const seen of level) yield look(seen, entered);
      level = level.flatMap((seen) => seen.children ?? []);
    }
  }
}

function look(seen: Seen, entered: Set<string>): boolean {
  const stats = attempt(() => statSync(seen.path, { throwIfNoEntry: false }));
  const stamp = stats ? stampOf(stats) : "";
  const [lastStamp, lastNames] = [seen.stamp, seen.names];
  seen.stamp = stamp;
  // A link may lead back to a folder that has been entered; its stamp holds its inode.
  if (!stats?.isDirectory() || (stats.ino !== 0 && entered.has(stamp))) {
    seen.names = seen.children = undefined;
    return stats?.isDirectory() ? lastNames !== undefined : stamp !== lastStamp;
  }
  entered.add(stamp);
  if (stamp === lastStamp && lastNames !== undefined && !seen.isRecent) return false;

  const entries = attempt(() => readdirSync(seen.path, { withFileTypes: true })) ?? [];
  const kept = entries.filter(({ name }) => !IS_SKIPPED.test(name));
  const paths = kept.filter(isLookedAt).map(({ name }) => seen.path + sep + name);
  seen.names = kept.map(({ name }) => name).join("/");
  seen.children = carryOver(paths, seen.children);
  seen.isRecent = !isSettled(stats);
  return seen.names !== lastNames;
}

function isLookedAt(entry: Dirent): boolean {
  return !entry.isFile() || IS_READ.test(entry.name) || isScriptPath(entry.name);
}

function carryOver(paths: readonly string[], earlier: readonly Seen[] = []): Seen[] {
  const byPath = new Map(earlier.map((seen) => [seen.path, seen]));
  return [...new Set(paths)].map((path) => byPath.get(path) ?? { path });
}

/** What can't be read counts as absent; it is the loader that reports it. */
function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
