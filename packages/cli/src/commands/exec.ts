import type { Command } from "commander";

export function define(command: Command): void {
  command.action(() => command.error("This command is not built yet."));
}
