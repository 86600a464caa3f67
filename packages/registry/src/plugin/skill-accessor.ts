import {
  type CallResult,
  type CatalogTool,
  callFailure,
  expectArgument,
  pluginName,
  ScError,
  type SkillDefinition,
  shortName,
} from "@sc/core/lite";
import { SkillLoader } from "@sc/loader";
import type { Entry } from "../entries/entry.js";
import { skillEntry } from "../entries/skill-entry.js";
import type { CallOptions, RegistryState } from "../registry-state.js";
import { selectCatalog, selectTools } from "../select-tools.js";
import { thrownFailure } from "../thrown-failure.js";
import { commandTools, type SkillCommand } from "./command-tool.js";

/** Keys of a `SKILL.md`'s frontmatter. They win over any frontmatter in the content. */
export interface SkillMetadata {
  readonly description?: string;
  readonly displayName?: string;
  readonly version?: string;
  readonly tags?: readonly string[];
  readonly [key: string]: unknown;
}

/** What a skill from code has in place of scripts. */
export interface SkillOptions {
  readonly commands?: readonly SkillCommand[];
}

/** A skill with its tools. */
export interface SkillDetails extends SkillDefinition {
  readonly plugin: string;
  /** The name of the `Plugin` that registered it, if one did. */
  readonly owner?: string;
  readonly commands: readonly CatalogTool[];
}

/** A plugin's view of its registry's skills. A `name` is an id or a unique declared name. */
export interface SkillAccessor {
  /** Adds the skill `skill:<name>`, with `content` as its instructions, or replaces its own. */
  register(
    name: string,
    content: string,
    metadata?: SkillMetadata,
    options?: SkillOptions,
  ): SkillDefinition;
  get(name: string): SkillDefinition | undefined;
  has(name: string): boolean;
  details(name: string): SkillDetails | undefined;
  /** Every skill, sorted by id. */
  list(): SkillDefinition[];
  /** Those that this plugin registered. */
  listOwned(): SkillDefinition[];
  /** Removes a skill that this plugin registered. False for any other. */
  remove(name: string): boolean;
  /** Calls `"<skill>:<command>"`, with typed arguments or `{command}`. Never rejects. */
  execute(address: string, args?: unknown, options?: CallOptions): Promise<CallResult>;
}

/** `assertAttached` throws once the owner has been removed, as nothing would remove what it added. */
export function createSkillAccessor(
  state: RegistryState,
  owner: string,
  assertAttached: () => void,
): SkillAccessor {
  const find = (name: string): Entry | undefined => state.table.find(asPlugin(name));
  const list = () => [...selectCatalog(state.table, {}).skills];
  return {
    register(name, content, metadata, options) {
      assertAttached();
      if (!name || typeof name !== "string" || typeof content !== "string") {
        throw new ScError(
          "registry/invalid-skill",
          "A skill needs a name and its instructions, as strings.",
        );
      }
      const skill = new SkillLoader(state.environment).parse(name, content, metadata ?? {});
      const earlier = state.table.get(pluginName("skill", skill.id));
      if (earlier && (earlier.owner !== owner || earlier.skill?.name !== skill.name)) {
        throw new ScError("registry/duplicate", `There is already a skill "${skill.id}".`);
      }
      const tools = commandTools(options?.commands ?? [], skill);
      state.update([{ ...skillEntry(skill, tools), owner }]);
      return skill;
    },
    get: (name) => find(name)?.skill,
    has: (name) => find(name) !== undefined,
    details(name) {
      const entry = find(name);
      if (!entry?.skill) return undefined;
      const { plugin } = entry;
      const tools = selectTools(state.table, { plugin });
      const commands = tools.filter(({ origin }) => origin !== "instructions");
      return { ...entry.skill, plugin, owner: entry.owner, commands };
    },
    list,
    listOwned: () => list().filter(({ id }) => find(id)?.owner === owner),
    remove: (name) => find(name)?.owner === owner && state.remove(asPlugin(name)),
    async execute(address, args, options = {}) {
      const [, name, tool] = /^(?:skill:(?=.*:))?([^:]+):(.+)$/.exec(address) ?? [];
      if (name === undefined || tool === undefined) {
        return callFailure("call/unknown-tool", `Write "<skill>:<command>", not "${address}".`);
      }
      try {
        return await state.call(state.table.require(asPlugin(name)), tool, args, options);
      } catch (error) {
        return thrownFailure(error);
      }
    },
  };
}

function asPlugin(name: string): string {
  expectArgument("name", name, "a string");
  return pluginName("skill", shortName(name, "skill"));
}
