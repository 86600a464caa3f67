import { type CatalogTool, pluginKind, type SearchHit, shortName } from "@sc/core/lite";
import { totalTokens } from "./excerpt.js";
import { type Offer, toOffer } from "./offer.js";

const MAX_TYPED_TOOLS = 5;
const MAX_CANDIDATES = 12;
/** A plugin that scores less than this share of the best would only distract. */
const LEAST_SCORE = 0.4;
/** What models write around a call, and the chat's own tool. No typed tool's name may occur here. */
const ENVELOPE = "tool_calls TOOL_CALLS function name arguments parameters json type ext_shell";

/** A tool that the model may want or, without `tool`, all of a plugin's. */
export type Wanted = Pick<SearchHit, "plugin" | "tool">;

/**
 * The hits in the plugins that come close to the best. If the best is a skill, its other tools come
 * before other plugins, since a task often needs one that the question has no words for.
 */
export function strongHits(hits: readonly SearchHit[]): Wanted[] {
  const strong = hits.filter(
    ({ score }) => score > 0 && score >= (hits[0]?.score ?? 0) * LEAST_SCORE,
  );
  const kept = hits.filter((hit) => strong.some(({ plugin }) => plugin === hit.plugin));
  const plugin = kept[0]?.plugin;
  if (!plugin || pluginKind(plugin) !== "skill") return kept;
  return [
    ...kept.filter((hit) => hit.plugin === plugin),
    { plugin },
    ...kept.filter((hit) => hit.plugin !== plugin),
  ];
}

/**
 * The wanted tools, each in a group with those whose names contain its own. Ollama 0.24.0 looks for
 * the offered names anywhere in a call's text, so with `pot_clean` alone on offer, it would turn a
 * call of `pot_clean_dry_run` into one of `pot_clean`.
 */
export function groupTypedTools(wanted: readonly Wanted[], all: readonly CatalogTool[]): Offer[][] {
  const candidates = new Set(
    wanted.flatMap(({ plugin, tool }) =>
      all.filter((other) => other.plugin === plugin && (tool ?? other.name) === other.name),
    ),
  );
  const groupOf = (tool: CatalogTool, name: string) => {
    const rivals = all.filter((other) => other !== tool && other.exportedName.includes(name));
    const isSafe = !ENVELOPE.includes(name) && rivals.length < MAX_TYPED_TOOLS;
    return isSafe ? [{ ...tool, exportedName: name }, ...rivals] : undefined;
  };
  return [...candidates].slice(0, MAX_CANDIDATES).flatMap((tool) => {
    const alias = aliasOf(tool);
    const isFree = alias && !all.some(({ exportedName }) => exportedName === alias);
    const group = groupOf(tool, tool.exportedName) ?? (isFree ? groupOf(tool, alias) : undefined);
    return group ? [group.map(toOffer)] : [];
  });
}

/** The name under which a skill's tool is offered if its own, such as `book`, is part of too many others. */
export function aliasOf({ plugin, exportedName }: CatalogTool): string | undefined {
  if (pluginKind(plugin) !== "skill") return undefined;
  return `${shortName(plugin).replace(/[^\w-]/g, "_")}__${exportedName}`;
}

/** The first few groups that fit into `room` tokens, and the names of those that did not. */
export function pickTypedTools(groups: readonly (readonly Offer[])[], room: number) {
  const picked: Offer[] = [];
  const crowdedOut: string[] = [];
  for (const group of groups) {
    const added = group.filter(({ name }) => !picked.some((offer) => offer.name === name));
    if (picked.length + added.length > MAX_TYPED_TOOLS) continue;
    if (totalTokens([...picked, ...added]) <= room) picked.push(...added);
    else if (added[0] && picked.length + crowdedOut.length < MAX_TYPED_TOOLS) {
      crowdedOut.push(added[0].name);
    }
  }
  return { picked, crowdedOut };
}
