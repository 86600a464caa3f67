import type { Command } from "commander";
import { type Context, type DirOption, projectOf } from "../context.js";
import { report } from "../output/diagnostics.js";

export function define(command: Command, context: Context): void {
  command
    .argument("[skill...]", "ids, folders of skills or skills' files (default: all)")
    .option("--host <host>", "nanobot, overstory, ollama, claude, codex or openclaw")
    .action((skills, options) => doctor(skills, options, context));
}

async function doctor(skills: string[], options: DirOption & { host?: string }, context: Context) {
  const { value, diagnostics } = await projectOf(context, options).doctor(skills, options);
  if (context.options.json) context.terminal.printJson(value);
  else (await import("../output/readiness.js")).printReadiness(value, context);
  report(diagnostics, context);
  const isReady = value.length > 0 && value.every(({ state }) => state === "ready");
  if (skills.length > 0 && !isReady) context.exitCode = 1;
}
