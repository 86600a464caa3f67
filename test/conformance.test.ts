import { checkExporter } from "@sc/core/testing";
import { expect, test } from "vitest";

test.each(["agent-plugin", "claude", "codex", "nanobot", "ollama", "openclaw", "overstory", "zod"])(
  "the %s exporter conforms",
  async (format) => {
    const entry = new URL(`../packages/export-${format}/dist/index.js`, import.meta.url);
    const { default: exporter } = await import(entry.href);
    expect(exporter.format).toBe(format);
    expect(checkExporter(exporter)).toEqual([]);
  },
);
