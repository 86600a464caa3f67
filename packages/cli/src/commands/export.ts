import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { messageOf, ScError } from "@sc/core/lite";
import { replaceFile } from "@sc/core/system";
import type { ExportOptions, Project } from "@sc/project";
import type { Command } from "commander";
import { type Context, type DirOption, projectOf } from "../context.js";
import { report } from "../output/diagnostics.js";
import { printableJsonText } from "../output/printable.js";
import { count, shortPath } from "../output/words.js";
import { dirOption } from "./shared-options.js";
import { addFilterOptions } from "./tool-filter.js";

interface Options extends DirOption, ExportOptions {
  readonly format: string;
  readonly out?: string;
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
    )
    .addOption(dirOption(command));
  addFilterOptions(command).action((options) => exportTools(options, context));
}

async function exportTools(options: Options, context: Context): Promise<void> {
  const { terminal, environment } = context;
  const project = projectOf(context, options);
  const file = outputFile(options, project, context);
  const {
    tools,
    diagnostics,
    isJson,
    text: written,
  } = await project.export(options.format, options);
  const text = isJson ? printableJsonText(written) : written;

  if (file === undefined) {
    terminal.relay(text);
  } else {
    writeOutput(file, text);
    terminal.note(`Wrote ${count(tools, "tool")} to ${shortPath(file, environment)}.`);
  }
  report(diagnostics, context);
}

function outputFile({ out }: Options, project: Project, context: Context): string | undefined {
  if (out === undefined || out === "-") return undefined;
  const file = resolve(context.environment.cwd, out);
  if (file !== project.configFile && file !== project.lockFile) return file;
  throw new ScError("usage/invalid-option", "--out would replace the project's own settings.", {
    file,
    hint: "Name another file, such as tools.json.",
  });
}

function writeOutput(file: string, text: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    // A device or a pipe, such as /dev/stdout, is written to and never replaced.
    const isSpecial = statSync(file, { throwIfNoEntry: false })?.isFile() === false;
    (isSpecial ? writeFileSync : replaceFile)(file, text);
  } catch (cause) {
    const message = `The file can't be written: ${messageOf(cause)}`;
    throw new ScError("cli/unwritable", message, { file, cause });
  }
}
