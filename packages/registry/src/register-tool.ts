import { type Diagnostic, expectArgument, ScError } from "@sc/core/lite";
import { manualTool, type ToolInput } from "./entries/manual-tool.js";
import type { RegistryState } from "./registry-state.js";

/** Adds a tool to `manual` or to a `Plugin`'s own tools. Returns what its schema had wrong. */
export function registerTool<Args>(
  state: RegistryState,
  plugin: string,
  input: ToolInput<Args>,
): readonly Diagnostic[] {
  expectArgument("tool", input, "an object");
  const entry = state.table.get(plugin) ?? { plugin, description: "", tools: [] };
  if (entry.tools.some(({ name }) => name === input.name)) {
    const message = `${plugin} already has a tool "${input.name}".`;
    throw new ScError("registry/duplicate", message, { hint: "Unregister that one first." });
  }
  const { value: tool, diagnostics } = manualTool(input, state.environment.cwd);
  state.update([{ ...entry, tools: [...entry.tools, tool] }]);
  return diagnostics;
}
