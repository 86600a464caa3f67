import { setImmediate as nextTurn, setTimeout as pause } from "node:timers/promises";
import { TreeScanner } from "./tree-scanner.js";

const SHORTEST_PAUSE_MS = 300;
const LONGEST_PAUSE_MS = 10_000;
/** The pause is this many times as long as a scan, so that a large tree costs 2% of a core. */
const PAUSE_PER_SCAN = 50;
/** A scan gives way to requests this often. */
const SLICE_MS = 1;

/**
 * Finds changes by polling. The system's own watchers run out on thousands of folders, miss
 * network drives, and can't wait for a folder that does not exist yet.
 */
export class FileWatch {
  readonly #scanner = new TreeScanner();
  readonly #stop = new AbortController();
  #paths: readonly string[] = [];
  #pauseMs = SHORTEST_PAUSE_MS;
  #running: Promise<void> | undefined;

  /** Sets the files and folders to watch. Call it before reading them, so that no change is missed. */
  async follow(paths: readonly string[]): Promise<void> {
    if (paths.join("\0") === this.#paths.join("\0")) return;
    this.#paths = paths;
    await this.#scan();
    // Only a first scan has to read every folder, so it says little of how long the next will take.
    this.#pauseMs = SHORTEST_PAUSE_MS;
  }

  /** Calls `onChange` after each change, and never twice at once. */
  start(onChange: () => Promise<void>): void {
    this.#running = this.#run(onChange);
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await this.#running;
  }

  async #run(onChange: () => Promise<void>): Promise<void> {
    const { signal } = this.#stop;
    while (await pause(this.#pauseMs, true, { signal }).catch(() => false)) {
      if ((await this.#scan()) && !signal.aborted) await onChange();
    }
  }

  /** Whether anything has changed since the last scan. */
  async #scan(): Promise<boolean> {
    let [changed, spent, sliceStart] = [false, 0, performance.now()];
    const usage = process.cpuUsage();
    for (const isChanged of this.#scanner.scan(this.#paths)) {
      changed ||= isChanged;
      const slice = performance.now() - sliceStart;
      if (slice < SLICE_MS) continue;
      spent += slice;
      await nextTurn();
      sliceStart = performance.now();
    }
    // Elapsed time includes other processes, and CPU time includes requests. The lower is closer.
    const { user, system } = process.cpuUsage(usage);
    const cost = Math.min(spent, (user + system) / 1000);
    this.#pauseMs = Math.min(Math.max(cost * PAUSE_PER_SCAN, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
    return changed;
  }
}
