import type { CatalogTool } from "@sc/core/lite";
import { estimateTokens, type OllamaTool, toOllamaTool } from "@sc/export-ollama";
import { NO_ARGUMENTS } from "../wording.js";

/** A tool as it is sent, with an estimate of its cost. */
export interface Offer {
  readonly name: string;
  readonly tool: OllamaTool;
  readonly tokens: number;
}

/** Rewrites a tool for Ollama. Calls are still checked against its whole schema. */
export function toOffer(definition: CatalogTool): Offer {
  const tool = toOllamaTool(definition).value;
  if (Object.keys(tool.function.parameters.properties).length === 0 && isClosed(definition)) {
    tool.function.description += ` ${NO_ARGUMENTS}`;
  }
  return { name: definition.exportedName, tool, tokens: estimateTokens(JSON.stringify(tool)) };
}

function isClosed({ parameters }: CatalogTool): boolean {
  return parameters.additionalProperties === false && !parameters.patternProperties;
}
