import { printable } from "@sc/core/lite";
import type { ExportOptions } from "@sc/project";
import type { Command } from "commander";
import { type Context, type DirOption, projectOf } from "../context.js";
import { report } from "../output/diagnostics.js";
import { count } from "../output/words.js";
import { addFilterOptions } from "./tool-filter.js";

interface Options extends DirOption, ExportOptions {
  readonly format: string;
}

export function define(command: Command, context: Context): void {
  command
    .requiredOption(
      "-f, --format <format>",
      "nanobot, overstory, ollama, or an exporter's name or path",
    )
    .option("-o, --out <file>", "write to this file, not to stdout")
    .addOption(
      command
        .createOption("--gateway", "export only the three tools that reach all the others")
        .conflicts(["capability", "plugin", "available", "instructions"]),
    );
  addFilterOptions(command).action((options) => exportTools(options, context));
}

async function exportTools(options: Options, context: Context): Promise<void> {
  const { terminal } = context;
  const out = options.out === "-" ? undefined : options.out;
  const { bytes, tools, diagnostics } = await projectOf(context, options).export(options.format, {
    ...options,
    out,
  });
  if (out === undefined) terminal.relay(bytes);
  else terminal.note(`Wrote ${count(tools, "tool")} to ${printable(out)}.`);
  report(diagnostics, context);
}
