import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, ScError } from "@sc/core/lite";
import { updateFile } from "../files/update-file.js";
import type { ProjectState } from "../settings/project-state.js";
import { isSkillFile } from "./choose-skills.js";
import { folderOf, originOf, type Pin, pinsIn, writtenPins } from "./pins.js";
import { readPlaced, withPins, writePlaced } from "./placed-record.js";
import { type FileStep, planFiles } from "./plan-files.js";
import type { SkillFile } from "./read-folders.js";

/** A skill as it should be in the project. */
export interface Placement {
  readonly id: string;
  /** Absent for a skill that should go. */
  readonly pin?: Pin;
  readonly files?: ReadonlyMap<string, SkillFile>;
}

interface PlaceOptions {
  readonly force?: boolean | undefined;
  /** Called under the lock with the pins as they are then, before anything is written. It may throw. */
  readonly check?: (pins: ReadonlyMap<string, Pin>) => void;
}

const STAGING = ".sc-staging";

/** What `place` would do to a skill's folder. `pinned` is its present pin. */
export function planPlacement(
  { id, pin }: Placement,
  pinned: Pin | undefined,
  project: ProjectState,
  force?: boolean,
): FileStep[] {
  const folder = folderOf(id, project);
  const known = withPins(readPlaced(folder, project.environment)?.files, pinned);
  return planFiles(folder, pin?.files ?? {}, known, force);
}

/**
 * Writes the skills' files and then their pins, while it holds the lock on `sc.lock.json`. After a
 * kill, each file is whole and known as sc's own, so the next run finishes or undoes the work.
 */
export async function place(
  placements: readonly Placement[],
  project: ProjectState,
  { force, check }: PlaceOptions = {},
): Promise<Map<string, FileStep[]>> {
  const { environment } = project;
  const done = new Map<string, FileStep[]>();
  await updateFile(project.lockFile, (lock) => {
    const pins = pinsIn(lock);
    check?.(pins);
    for (const placement of placements) {
      const { id, pin } = placement;
      const [folder, pinned] = [folderOf(id, project), pins.get(id)];
      const latest = pin ?? pinned;
      if (!latest) continue;
      const origin = originOf(latest);
      try {
        const steps = planPlacement(placement, pinned, project, force);
        const files = withPins(readPlaced(folder, environment)?.files, pinned, pin);
        writePlaced(folder, { origin, files }, environment);
        applySteps(folder, steps, placement);
        writePlaced(folder, { origin, files: withPins(undefined, pin) }, environment);
        done.set(id, steps);
      } catch (cause) {
        const hint = "Fix the cause and run the command again, which finishes the work.";
        const message = `The skill can't be written: ${messageOf(cause)}`;
        throw new ScError("sources/unwritable", message, { file: folder, hint, cause });
      }
      if (pin) pins.set(id, pin);
      else pins.delete(id);
    }
    return writtenPins(pins);
  });
  return done;
}

/** All new content is on disk before the first change, so a full disk leaves the old version whole. */
function applySteps(folder: string, steps: readonly FileStep[], { pin, files }: Placement): void {
  const staging = join(dirname(folder), STAGING);
  const pathsOf = (...actions: string[]) =>
    steps.filter(({ action }) => actions.includes(action)).map(({ path }) => path);
  const modeOf = (path: string) => (pin?.files[path]?.endsWith("+x") ? 0o755 : 0o644);
  // The skill file goes last, so that a new skill is not found before it is whole.
  const written = pathsOf("create", "update").sort(
    (a, b) => Number(isSkillFile(a)) - Number(isSkillFile(b)) || b.length - a.length,
  );
  try {
    rmSync(staging, { recursive: true, force: true });
    if (written.length > 0) mkdirSync(staging, { recursive: true });
    for (const [index, path] of written.entries()) {
      const bytes = files?.get(path)?.bytes;
      if (!bytes) throw new Error(`${path} changed meanwhile.`);
      const mode = modeOf(path) | runBitsOf(join(folder, path));
      writeFileSync(join(staging, String(index)), bytes, { mode });
    }
    for (const path of pathsOf("remove")) removeFile(folder, path);
    for (const [index, path] of written.entries()) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      renameSync(join(staging, String(index)), join(folder, path));
    }
    for (const path of pathsOf("chmod")) chmodSync(join(folder, path), modeOf(path));
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

function runBitsOf(file: string): number {
  const stats = existsSync(file) ? statSync(file) : undefined;
  return stats?.isFile() ? stats.mode & 0o111 : 0;
}

/** Also removes each folder above it, up to the skill's own, that holds nothing but Python's cache. */
function removeFile(folder: string, path: string): void {
  rmSync(join(folder, path));
  for (
    let parent = dirname(join(folder, path));
    parent.length >= folder.length;
    parent = dirname(parent)
  ) {
    if (readdirSync(parent).some((name) => name !== "__pycache__")) return;
    rmSync(join(parent, "__pycache__"), { recursive: true, force: true });
    rmdirSync(parent);
  }
}
