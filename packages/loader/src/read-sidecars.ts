import { sep } from "node:path";
import { type Diagnostic, isObject, type JsonObject } from "@sc/core/lite";
import { SIDECARS, type SkillFolder } from "./find/skill-folder.js";
import { parseJsonObject, readText } from "./read-files.js";
import { asText } from "./values.js";

/** A `_meta.json` or `meta.json`. */
export interface Sidecar {
  readonly file: string;
  readonly data: JsonObject;
  readonly version: string | undefined;
}

/** The folder's readable sidecars, in order of precedence. */
export function readSidecars(folder: SkillFolder, diagnostics: Diagnostic[]): Sidecar[] {
  const sidecars: Sidecar[] = [];
  for (const name of SIDECARS) {
    if (!folder.files.includes(name)) continue;
    const file = folder.path + sep + name;
    const text = readText(file, diagnostics);
    if (text === undefined) continue;
    const data = parseJsonObject(text, file, diagnostics);
    if (data) sidecars.push({ file, data, version: versionOf(data, text) });
  }
  return sidecars;
}

/** ClawHub writes `version` into an installed skill, and `latest.version` into its archive. */
function versionOf(data: JsonObject, text: string): string | undefined {
  const version = data.version ?? (isObject(data.latest) ? data.latest.version : undefined);
  if (typeof version !== "number") return asText(version);
  const written = Array.from(text.matchAll(/"version"\s*:\s*([\d.]+)/g), (match) => match[1]);
  return written.find((digits) => Number(digits) === version) ?? String(version);
}
