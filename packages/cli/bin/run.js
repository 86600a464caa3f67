// Settings for the whole process, which only the executable may change. `main` changes none.
import { createRequire } from "node:module";

/** Commands that may run for seconds, and so gain from V8's optimising compiler. */
const LONG_LIVED = ["serve", "chat", "vet", "doctor", "status", "check"];

/**
 * Runs `sc` as this process's only job, and exits.
 * @param {typeof import("../src/main.js").main} main
 */
export async function run(main) {
  // A reader that has had enough, as `head` has, is no failure.
  process.stdout.on("error", (error) => {
    if (error.code !== "EPIPE") process.stderr.write(`error: can't write: ${error.message}\n`);
    process.exit(error.code === "EPIPE" ? 0 : 1);
  });
  // With nobody to read diagnostics, the result should still be written.
  process.stderr.on("error", () => {});
  process.exitCode = await main(process.argv.slice(2), { onCommand: turnOffOptimiser });
  // Once all output has gone, freeing the heap piece by piece would only cost time.
  process.stderr.write("", () => process.stdout.write("", () => process.exit()));
}

/**
 * A short command ends before the optimiser has paid back its work. This is called after the
 * command's imports: once a flag has changed, Node compiles its built-in modules afresh.
 * @param {string} command
 */
function turnOffOptimiser(command) {
  if (LONG_LIVED.includes(command)) return;
  createRequire(import.meta.url)("node:v8").setFlagsFromString("--no-opt");
}
