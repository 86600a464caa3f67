import { shortName } from "@sc/core/lite";
import { type CallableTool, commandsOf, type Entry } from "../entries/entry.js";

/** A part of a plugin's text, with how much a word in it counts. */
export interface Field {
  readonly textOf: (entry: Entry) => string;
  readonly weight: number;
  /** In a field of more terms than this, each counts for less. */
  readonly usualLength: number;
  /** Whether it says what the plugin is for. Misspellings are corrected to such words only. */
  readonly isSummary: boolean;
}

const LONGEST_TEXT = 4000;
/** Instructions open with what a skill is for. Reading on would cost more time than it gains. */
const OPENING = 1200;
const LONGEST_OUTLINE = 20_000;
const HEADING = /\n#{1,3} .{1,80}/g;
const LONGEST_GIST = 400;

export const FIELDS: readonly Field[] = [
  { textOf: namesOf, weight: 1.6, usualLength: 3, isSummary: true },
  { textOf: descriptionOf, weight: 1, usualLength: 25, isSummary: true },
  { textOf: tagsOf, weight: 0.6, usualLength: 5, isSummary: true },
  { textOf: toolsOf, weight: 0.2, usualLength: 30, isSummary: true },
  { textOf: headingsOf, weight: 0.15, usualLength: 40, isSummary: false },
  { textOf: openingOf, weight: 0.3, usualLength: 150, isSummary: false },
];

export function namesOf({ plugin, skill }: Entry): string {
  const names = [skill?.name ?? shortName(plugin), shortName(plugin), skill?.displayName ?? ""];
  return [...new Set(names.flatMap((name) => name.split(/[-_\s]+/)))].join(" ");
}

export function descriptionOf({ description }: Entry): string {
  return description.slice(0, LONGEST_TEXT);
}

export function summaryOf(tool: CallableTool): string {
  return (tool.summary ?? tool.description).slice(0, LONGEST_TEXT);
}

/** The short text by which a plugin's meaning is compared with a query's. */
export function gistOf(entry: Entry): string {
  const { plugin, description, skill } = entry;
  const name = (skill?.name ?? shortName(plugin)).replace(/[-_]+/g, " ");
  const tools = skill ? [] : commandsOf(entry).map((tool) => tool.name.replace(/[-_]+/g, " "));
  return [`${name}: ${description}`, ...tools].join(", ").slice(0, LONGEST_GIST);
}

function tagsOf({ tools }: Entry): string {
  return [...new Set(tools.flatMap((tool) => (tool.hidden ? [] : tool.capabilities)))].join(" ");
}

function toolsOf(entry: Entry): string {
  return commandsOf(entry)
    .map((tool) => `${tool.name} ${summaryOf(tool)}`)
    .join(" ");
}

function headingsOf({ skill }: Entry): string {
  return skill?.content.slice(0, LONGEST_OUTLINE).match(HEADING)?.join("") ?? "";
}

function openingOf({ skill }: Entry): string {
  return skill?.content.slice(0, OPENING) ?? "";
}
