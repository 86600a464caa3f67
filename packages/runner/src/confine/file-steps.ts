import { cpSync, type Dirent, readdirSync, renameSync, rm, rmSync } from "node:fs";

/** A folder's entries. None if it is absent or can't be read. */
export function listFolder(folder: string): Dirent[] {
  return attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
}

/** Renames a file or folder, also across file systems. */
export function move(from: string, to: string): void {
  try {
    renameSync(from, to);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EXDEV") throw error;
    cpSync(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
    rmSync(from, { recursive: true });
  }
}

const removing = new Set<string>();

/**
 * The call does not wait for this, since the kernel may still be taking the sandbox's mounts down.
 * What can't be removed now is tried again by a later sc.
 */
export function remove(folder: string): void {
  if (removing.size === 0) process.on("exit", finishRemoving);
  removing.add(folder);
  rm(folder, { recursive: true, force: true }, () => {
    removing.delete(folder);
    if (removing.size === 0) process.off("exit", finishRemoving);
  });
}

function finishRemoving(): void {
  for (const folder of removing) attempt(() => rmSync(folder, { recursive: true, force: true }));
}

/** For a step whose failure must not fail the call, such as housekeeping. */
export function attempt<Value>(step: () => Value): Value | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
