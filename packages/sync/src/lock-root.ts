import { randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ScError } from "@sc/core/lite";
import { entryAt, errorCode, hashText } from "./disk.js";
import { OWN_PREFIX } from "./safe-paths.js";

const CLAIM = `${OWN_PREFIX}run-`;
/**
 * The lock is touched for each file written. One left untouched this long is stale, whatever its
 * process id.
 */
const STALE_MS = 120_000;
const WAIT_MS = 600_000;

export interface RootLock {
  /** A folder for temporary files, on the root's file system. It goes when the lock does. */
  readonly scratch: string;
  release(): void;
}

export function listClaims(root: string): string[] {
  return entryAt(root) ? readdirSync(root).filter((name) => name.startsWith(CLAIM)) : [];
}

/**
 * Waits to be the only writer in `root`. Each writer makes a folder named after its process, and
 * holds the lock if it then sees no other. As no name is used twice, a dead writer's folder can be
 * removed at once and without a race; a lock file with one fixed name could only time out.
 */
export async function lockRoot(root: string): Promise<RootLock> {
  const machine = hashText(hostname()).slice(0, 8);
  const own = `${CLAIM}${machine}-${process.pid}-${randomBytes(4).toString("hex")}`;
  const scratch = join(root, own);
  const remove = (claim: string) => rmSync(join(root, claim), { recursive: true, force: true });

  function isLive(claim: string): boolean {
    const [host, pid] = claim.slice(CLAIM.length).split("-");
    const touched = entryAt(join(root, claim))?.mtimeMs ?? 0;
    if (Date.now() - touched < STALE_MS && (host !== machine || isRunning(Number(pid), touched)))
      return true;
    remove(claim);
    return false;
  }
  const findRival = () => listClaims(root).find((claim) => claim !== own && isLive(claim));

  mkdirSync(root, { recursive: true });
  const deadline = Date.now() + WAIT_MS;
  while (Date.now() < deadline) {
    if (findRival() === undefined) {
      mkdirSync(scratch);
      if (findRival() === undefined) return { scratch, release: () => remove(own) };
      remove(own);
    }
    await sleep(20 + Math.random() * 80);
  }
  throw new ScError("sync/busy", "Another sync has been writing here for ten minutes.", {
    file: root,
    hint: "Wait for it, or end it.",
  });
}

function isRunning(pid: number, touched: number): boolean {
  if (!(pid > 0)) return false;
  // In a container, each run may get the id that the last one had.
  if (pid === process.pid) return touched >= performance.timeOrigin;
  try {
    process.kill(pid, 0);
    // A zombie process still accepts signals.
    return (
      process.platform !== "linux" || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ")
    );
  } catch (error) {
    return errorCode(error) !== "ESRCH";
  }
}
