import { type Dirent, readdirSync } from "node:fs";

/** A folder's entries. None if it is absent or can't be read. */
export function listFolder(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
