import {
  closeSync,
  constants,
  fstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  type Stats,
  statSync,
} from "node:fs";
import { resolve } from "node:path";
import type { CallResult } from "@sc/core/lite";
import { expandHome, realPath, stampOf } from "@sc/core/system";
import type { Plan } from "../launch/plan.js";
import { mediaTypeOf } from "./media-type.js";
import { namedPaths } from "./named-paths.js";

/** How the files of a confined script are reached. */
export interface FileAccess {
  /** What `~` stands for. */
  readonly home: string;
  /** The real path of the script's `path`, if the script could read it. */
  locate(path: string): string | undefined;
  /** Moves a file out of the script's temporary folder, if it is there. Gives its lasting path. */
  keep(real: string): string;
}

const MAX_FILES = 20;
const MAX_IMAGES = 4;
/** For all of a result's images together. In base64 that is 5 MB, the most that model APIs take for one. */
const MAX_IMAGE_BYTES = 3_750_000;
/** The kernel stamps files by a clock that may be one tick behind. */
const TICK_MS = 10;

/** The formats that vision models read, by their first bytes in hex. */
const IMAGE_STARTS = {
  png: /^89504e47/,
  jpeg: /^ffd8ff/,
  gif: /^47494638/,
  webp: /^52494646.{8}57454250/,
};

/**
 * Call this before a plan starts. The function returned finds the files that the script made and
 * named in its output, and those that it handed over on `MEDIA:` lines.
 */
export function watchForFiles(plan: Plan, access?: FileAccess) {
  const startedAt = Date.now();
  // A file among the arguments may have been written just before the call, and only be read by it.
  const inputs = new Set(
    plan.argv
      .slice(-100)
      .flatMap((word) => statOf(resolve(plan.cwd, word)) ?? [])
      .map(stampOf),
  );
  const isNew = (stats: Stats) =>
    stats.ctimeMs >= startedAt - TICK_MS && !inputs.has(stampOf(stats));

  return (printed: string): Pick<CallResult, "files" | "content"> => {
    const found = new Map<string, string>();
    for (const { path, isMedia } of namedPaths(printed)) {
      if (found.size === MAX_FILES) break;
      const named = resolve(plan.cwd, expandHome(path, access?.home ?? plan.env.HOME ?? "~"));
      const real = access ? access.locate(named) : realPath(named);
      const stats = real && !found.has(real) ? statOf(real) : undefined;
      if (real && stats?.isFile() && (isMedia || isNew(stats)))
        found.set(real, access?.keep(real) ?? named);
    }
    const paths = [...found.values()];
    const content = imagesAmong(paths, access !== undefined);
    return {
      ...(paths.length > 0 && {
        files: paths.map((path) => ({ path, mimeType: mediaTypeOf(path) })),
      }),
      ...(content.length > 0 && { content }),
    };
  };
}

function imagesAmong(paths: readonly string[], isConfined: boolean): object[] {
  const blocks: object[] = [];
  let room = MAX_IMAGE_BYTES;
  for (const path of paths.filter((path) => mediaTypeOf(path).startsWith("image/"))) {
    const bytes = blocks.length < MAX_IMAGES ? readUpTo(room, path, isConfined) : undefined;
    const start = bytes?.toString("hex", 0, 12) ?? "";
    const [format] = Object.entries(IMAGE_STARTS).find(([, pattern]) => pattern.test(start)) ?? [];
    if (!bytes || !format) continue;
    blocks.push({ type: "image", data: bytes.toString("base64"), mimeType: `image/${format}` });
    room -= bytes.length;
  }
  return blocks;
}

function readUpTo(maxBytes: number, path: string, mustBeReal: boolean): Buffer | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
    // Another confined script may have put a link on the path since it was checked.
    const opened =
      process.platform === "linux" ? readlinkSync(`/proc/self/fd/${descriptor}`) : realPath(path);
    const stats = fstatSync(descriptor);
    const isReadable = stats.isFile() && stats.size <= maxBytes && (!mustBeReal || opened === path);
    return isReadable ? readFileSync(descriptor) : undefined;
  } catch {
    // The file is still listed, and whoever opens it learns why it can't be read.
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    // The word is too long for a path, or leads through a file.
    return undefined;
  }
}
