import type { Exporter } from "@sc/core/lite";

/** The built-in formats that describe a host's folders. */
export const HOSTS: readonly string[] = ["nanobot", "ollama", "overstory"];

/** The exporters that come with the CLI, by format. The launcher of a git install adds to them. */
export const BUILT_IN = new Map<string, () => Promise<{ default: Exporter }>>([
  ["nanobot", () => import("@sc/export-nanobot")],
  ["ollama", () => import("@sc/export-ollama")],
  ["overstory", () => import("@sc/export-overstory")],
]);

/** The key in `BUILT_IN` that a format would have: it may be typed in capitals, or as its package. */
export function builtInName(format: string): string {
  return format.toLowerCase().replace(/^@sc\/export-/, "");
}
