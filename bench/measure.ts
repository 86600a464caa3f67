import { spawnSync } from "node:child_process";

/** A Node process to time. */
export interface Run {
  /** What follows `node`. */
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  /** Set where exit code 1 is a result too, as it is for `vet`. */
  readonly mayFail?: boolean;
  /** Called before each start, outside the timing. */
  readonly prepare?: () => void;
}

const REPORT_MEMORY = `data:text/javascript,
  import { writeSync } from "node:fs";
  process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

/** Runs it to its end, with its output piped. Throws if it fails. */
export function runOnce({ args, cwd, env, prepare, mayFail }: Run): {
  ms: number;
  output: string[];
} {
  prepare?.();
  const start = performance.now();
  const { status, output, error } = spawnSync(process.execPath, args, {
    cwd,
    env,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  const ms = performance.now() - start;
  if (status !== 0 && !(mayFail && status === 1))
    throw new Error(`node ${args.join(" ")} failed: ${error ?? output[2]}`);
  return { ms, output: output.map(String) };
}

/** The times of `runs`, taken in turn so that a slow spell hits them all. One round warms up. */
export function alternate(runs: readonly Run[], rounds: number): number[][] {
  return Array.from({ length: rounds + 1 }, () => runs.map((run) => runOnce(run).ms)).slice(1);
}

/** The peak resident memory of one more run, in MiB. */
export function peakMemory(run: Run): number {
  const { output } = runOnce({ ...run, args: ["--import", REPORT_MEMORY, ...run.args] });
  return Number(output[3]) / 1024;
}

export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.floor((sorted.length - 1) * share)] ?? Number.NaN;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}
