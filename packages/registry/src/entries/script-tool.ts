import type { CallResult, JsonObject } from "@sc/core/lite";
import { runLaunch } from "@sc/core/system";
import { prepareLaunch } from "@sc/runner";
import type { ScriptTool } from "@sc/scripts";
import { type Call, type CallableTool, withLabels } from "./entry.js";

export interface ScriptOptions {
  /** What `{baseDir}` stands for. */
  readonly baseDir: string;
  readonly labels: readonly string[];
  /** The variables that OpenClaw's settings give the skill. */
  readonly variables?: () => Record<string, string>;
}

/** A tool that starts a process. */
export function scriptTool(tool: ScriptTool, options: ScriptOptions): CallableTool {
  return {
    name: tool.name,
    description: tool.description,
    summary: tool.summary,
    parameters: tool.parameters,
    capabilities: withLabels(tool.capabilities, options.labels),
    origin: tool.origin,
    run: (args, call) => launch(tool, { args }, options, call),
    runCommand: (command, call) => launch(tool, { command }, options, call),
  };
}

async function launch(
  tool: ScriptTool,
  input: { args: JsonObject } | { command: string },
  { baseDir, variables }: ScriptOptions,
  call: Call,
): Promise<CallResult> {
  const { plugin, skill } = call.entry;
  const { environment, passEnv, dryRun } = call;
  const context = { ...environment, baseDir, skill, plugin, passEnv, dryRun };
  const prepared = prepareLaunch(tool, input, { ...context, variables: variables?.() });
  if ("failure" in prepared) return prepared.failure;

  const { argv, cwd } = prepared.launch;
  if (dryRun) return { ok: true, output: "", argv, cwd };
  const refusal = await call.authorize?.({ plugin, tool: tool.name, argv, cwd });
  return refusal ?? runLaunch(prepared.launch, call);
}
