import manifest from "../package.json" with { type: "json" };

/** Runs `sc` with these arguments in this process. Returns the exit code. */
export async function main(args: readonly string[] = process.argv.slice(2)): Promise<number> {
  if (args[0] === "--version") {
    process.stdout.write(`${manifest.version}\n`);
    return 0;
  }
  const { runProgram } = await import("./program.js");
  return runProgram(args, manifest.version);
}
