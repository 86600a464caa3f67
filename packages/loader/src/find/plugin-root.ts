import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

/** The folder that marks the top of a Claude Code plugin. */
export const PLUGIN_MARKER = ".claude-plugin";

/** The nearest folder above `folder` that is the top of a plugin. */
export function pluginRootAbove(folder: string): string | undefined {
  const parent = dirname(folder);
  if (parent === folder) return undefined;
  return existsSync(join(parent, PLUGIN_MARKER)) ? parent : pluginRootAbove(parent);
}
