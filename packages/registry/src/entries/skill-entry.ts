import { capOutput, pluginName, type SkillDefinition } from "@sc/core/lite";
import { type CallableTool, type Entry, withLabels } from "./entry.js";

const NO_PARAMETERS = Object.freeze({ type: "object", properties: Object.freeze({}) });

/** A skill with its commands, and with `instructions` unless a command has that name. */
export function skillEntry(
  skill: SkillDefinition,
  commands: readonly CallableTool[],
  labels: readonly string[] = [],
): Entry {
  const hasOwn = commands.some((tool) => tool.name === "instructions");
  return {
    plugin: pluginName("skill", skill.id),
    description: skill.description,
    tools: hasOwn ? commands : [...commands, instructionsTool(skill, labels)],
    skill,
  };
}

function instructionsTool(skill: SkillDefinition, labels: readonly string[]): CallableTool {
  return {
    name: "instructions",
    description: skill.description,
    parameters: NO_PARAMETERS,
    capabilities: withLabels(skill.tags, labels),
    origin: "instructions",
    async run(_args, { entry, lang, policy, maxOutputBytes }) {
      const { renderPage } = await import("./page.js");
      return { ok: true, ...capOutput(await renderPage(entry, lang, policy), maxOutputBytes) };
    },
  };
}
