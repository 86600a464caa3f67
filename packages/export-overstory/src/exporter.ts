import type { Exporter } from "@sc/core/lite";
import { files } from "./files.js";
import { type OverstoryTool, render } from "./render.js";

export const exporter: Required<Exporter<OverstoryTool[]>> = {
  contract: 1,
  format: "overstory",
  needsSkillTools: false,
  moduleUrl: import.meta.url,
  render,
  files,
};
