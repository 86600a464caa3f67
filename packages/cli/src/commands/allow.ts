import { printableLine, ScError } from "@sc/core/lite";
import type { AllowOptions } from "@sc/project";
import type { Command } from "commander";
import { type Context, type DirOption, projectOf } from "../context.js";
import { agree } from "../output/agree.js";
import { describeGrant } from "../output/grant.js";
import { printTable } from "../output/table.js";
import { collect } from "./shared-options.js";

interface Options extends DirOption, AllowOptions {
  readonly yes?: boolean;
}

export function define(command: Command, context: Context): void {
  command
    .argument("[skill]", "its id or folder; without one, the grants are listed")
    .option("--network <host>", "a host, or host:port, that it may reach (repeatable)", collect)
    .option("--read <path>", "a file or folder that it may read (repeatable)", collect)
    .option("--write <path>", "a file or folder that it may write (repeatable)", collect)
    .option("--no-sandbox", "let it run unconfined")
    .option("--accept-risk", "grant it even if vetting blocks it")
    .option("-y, --yes", "agree without being asked")
    .action((skill, options) => (skill ? allow(skill, options, context) : list(options, context)));
}

async function allow(skill: string, options: Options, context: Context): Promise<void> {
  const { terminal } = context;
  const { json } = context.options;
  const granted = await projectOf(context, options).allow(skill, {
    ...options,
    review(proposal) {
      terminal[json ? "note" : "print"](describeGrant(proposal, context));
      return agree("Allow it?", options.yes);
    },
  });
  if (json) terminal.printJson(granted);
  else terminal.print(`Allowed ${granted.id}, until its code changes.`);
}

async function list(options: Options, context: Context): Promise<void> {
  const { terminal } = context;
  if (options.network ?? options.read ?? options.write ?? !options.sandbox) {
    throw new ScError("usage/missing-option", "Name the skill to grant: sc allow SKILL");
  }
  const grants = await projectOf(context, options).grants();
  if (context.options.json) return terminal.printJson(grants);
  if (grants.length === 0)
    return terminal.note("No skill has a grant. Give one with: sc allow SKILL");
  const rows = grants.map(({ id, state, sandbox, network, read, write, variables }) => {
    const paths = [...read.map((path) => `read ${path}`), ...write.map((path) => `write ${path}`)];
    const reach = sandbox ? [...network, ...paths].join(", ") || "no host" : "unconfined";
    return [id, state, reach, variables.join(", ")];
  });
  printTable(terminal, ["SKILL", "STATE", "REACHES", "VARIABLES"], rows);
  for (const { id, remedy } of grants) if (remedy) terminal.note(printableLine(`${id}: ${remedy}`));
}
