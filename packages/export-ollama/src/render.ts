import {
  type Catalog,
  type CatalogProvider,
  type Diagnosed,
  type Diagnostic,
  describeRenames,
  expectArgument,
} from "@sc/core/lite";
import { estimateTokens } from "./estimate-tokens.js";
import type { OllamaTool } from "./ollama-tool.js";
import { toOllamaTool } from "./to-ollama-tool.js";

/** Ollama's context window on a machine with less than 23 GiB of video memory. */
const DEFAULT_WINDOW = 4096;

export function render(catalog: Catalog): Diagnosed<OllamaTool[]> {
  const tools = catalog.tools.map(toOllamaTool);
  const value = tools.map((tool) => tool.value);
  const changes = tools.flatMap((tool) => tool.diagnostics);
  return { value, diagnostics: [...checkWindow(value), ...describeRenames(catalog), ...changes] };
}

/** The `tools` of a request to Ollama. `registry.export(ollama)` gives the diagnostics too. */
export function exportForOllama(registry: CatalogProvider): OllamaTool[] {
  expectArgument("registry", registry, { catalog: "a function" });
  return registry.catalog().tools.map((tool) => toOllamaTool(tool).value);
}

function checkWindow(tools: readonly OllamaTool[]): Diagnostic[] {
  let tokens = 0;
  const fitting = tools.findIndex((tool) => {
    tokens += estimateTokens(JSON.stringify(tool));
    return tokens > DEFAULT_WINDOW;
  });
  if (fitting === -1) return [];
  return [
    {
      severity: "warning",
      code: "ollama/exceeds-context",
      message: `Ollama's default window of ${DEFAULT_WINDOW} tokens holds about ${fitting} of these ${tools.length} tools, and it cuts a longer prompt in silence.`,
      hint: "Use --gateway for three tools that reach them all, choose some with --plugin, or raise num_ctx.",
    },
  ];
}
