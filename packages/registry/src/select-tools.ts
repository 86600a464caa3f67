import { type Catalog, type CatalogTool, compareText, expectArgument } from "@sc/core/lite";
import { commandsOf, type Entry, isModelInvocable } from "./entries/entry.js";
import type { EntryTable } from "./entry-table.js";

/** Which tools to list. Every field that is given must hold. */
export interface ToolFilter {
  /** In any letter case. */
  readonly capability?: string;
  /** A plugin's name; a skill's id or declared name will do. */
  readonly plugin?: string;
  /** Leaves out skills whose requirements this machine does not meet. */
  readonly available?: boolean;
  /** Lists `instructions` for every skill, not only for those with no other tool. */
  readonly instructions?: boolean;
}

export function selectTools(table: EntryTable, filter: ToolFilter): CatalogTool[] {
  return toolsOf(table, selectEntries(table, filter), filter);
}

export function selectCatalog(table: EntryTable, filter: ToolFilter): Catalog {
  const entries = selectEntries(table, filter);
  return {
    tools: toolsOf(table, entries.filter(isModelInvocable), filter),
    skills: entries.flatMap(({ skill }) => skill ?? []).sort((a, b) => compareText(a.id, b.id)),
  };
}

function selectEntries(table: EntryTable, filter: ToolFilter): Entry[] {
  expectArgument("filter", filter, "an object");
  expectArgument("capability", filter.capability ?? "", "a string");
  const named = filter.plugin === undefined ? table.entries : [table.find(filter.plugin) ?? []];
  return named
    .flat()
    .filter(({ skill }) => !filter.available || (skill?.available ?? true))
    .filter(({ tools }) => tools.some((tool) => isCapable(tool, filter)));
}

function toolsOf(table: EntryTable, entries: Entry[], filter: ToolFilter): CatalogTool[] {
  const listed = new Map(entries.map((entry) => [entry.plugin, listedNames(entry, filter)]));
  return [...table.tools.values()].filter(
    (tool) => listed.get(tool.plugin)?.has(tool.name) && isCapable(tool, filter),
  );
}

function listedNames(entry: Entry, { instructions }: ToolFilter): Set<string> {
  const commands = commandsOf(entry);
  const tools = instructions || commands.length === 0 ? entry.tools : commands;
  return new Set(tools.filter(({ hidden }) => !hidden).map(({ name }) => name));
}

function isCapable(tool: Pick<CatalogTool, "capabilities">, { capability }: ToolFilter): boolean {
  if (capability === undefined) return true;
  return tool.capabilities.some((own) => own.toLowerCase() === capability.toLowerCase());
}
