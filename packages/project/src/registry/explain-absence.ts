import type { Diagnostic } from "@sc/core/lite";
import { pluginName, shortName } from "@sc/core/lite";
import type { LoadedSkill } from "@sc/loader";
import type { ProjectState } from "../settings/project-state.js";

const MISSES = ["loader/unknown-skill", "loader/ambiguous-name"];

/**
 * Why a registry lacks `plugin`, where that is more than a mistyped name. `named` is the loader's
 * answer for it, and `noticed` is what came up while the whole registry was filled.
 */
export async function explainAbsence(
  plugin: string,
  named: LoadedSkill,
  noticed: readonly Diagnostic[],
  project: ProjectState,
): Promise<Diagnostic | undefined> {
  const { config, configFile: file } = project;
  const disabled = (name: string, hint: string): Diagnostic => {
    return { severity: "error", code: "config/disabled", message: `${name} is disabled.`, hint };
  };
  if (named.skill) {
    const { id } = named.skill;
    return disabled(pluginName("skill", id), `To enable it: sc register --skill ${id}`);
  }
  const server = shortName(plugin, "mcp");
  if (Object.hasOwn(config.mcpServers, server)) {
    const { serverFault } = await import("../servers/project-servers.js");
    return (
      serverFault(project, server) ?? disabled(pluginName("mcp", server), `Enable it in ${file}.`)
    );
  }
  const last = named.diagnostics.at(-1);
  if (!last || !MISSES.includes(last.code)) return last;

  const none = noticed.find((d) => d.code === "cli/no-skills" && d.severity === "warning");
  if (!none) return undefined;
  const message = `There is no plugin "${plugin}". ${none.message}`;
  return { ...none, severity: "error", code: "registry/unknown-plugin", message };
}
