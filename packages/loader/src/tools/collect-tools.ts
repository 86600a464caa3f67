import { type DeclaredTool, type Diagnostic, isObject, type JsonObject } from "@sc/core/lite";
import type { SkillFolder } from "../find/skill-folder.js";
import type { Sidecar } from "../read-sidecars.js";
import { partTools, readToolNames } from "./host-tools.js";
import { readDeclaredTools } from "./read-declared-tools.js";
import { findInNamespace, readManifests } from "./read-manifests.js";

/** The places where a skill may name tools. */
export interface ToolPlaces {
  readonly folder: SkillFolder;
  /** The skill file, which `sections` are from. */
  readonly file: string;
  readonly name: string;
  readonly sections: readonly JsonObject[];
  readonly sidecars: readonly Sidecar[];
}

/** The tools that a skill provides, from wherever it declares them, and those that it needs. */
export function collectTools(
  { folder, file, name, sections, sidecars }: ToolPlaces,
  diagnostics: Diagnostic[],
): { tools: DeclaredTool[]; hostTools: string[] } {
  const declared: DeclaredTool[][] = [];
  const needed: string[][] = [];
  const declare = (value: unknown, from: string) => {
    const read = readDeclaredTools(value, from);
    declared.push(read.value);
    for (const diagnostic of read.diagnostics) diagnostics.push(diagnostic);
  };
  const part = (value: unknown, from: string) => {
    const { own, host } = partTools(value, name);
    declare(own, from);
    needed.push(host);
  };

  for (const sidecar of sidecars) if (sidecar.data.tools) declare(sidecar.data.tools, sidecar.file);
  for (const section of sections) {
    for (const value of findInNamespace(section)) part(value, file);
    const allowed = section["allowed-tools"] ?? section.allowed_tools;
    if (allowed) needed.push(readToolNames(allowed));
    const required = isObject(section.requires) && section.requires.tools;
    if (required) needed.push(readToolNames(required));
  }
  for (const list of readManifests(folder, diagnostics)) part(list.value, list.file);

  return {
    tools: declared.length > 0 ? merge(declared.flat()) : [],
    hostTools: needed.length > 0 ? [...new Set(needed.flat())] : [],
  };
}

/** Keeps one tool for each name: the first that is declared, unless that one has only a name. */
function merge(tools: readonly DeclaredTool[]): DeclaredTool[] {
  const byName = new Map<string, DeclaredTool>();
  for (const tool of tools) {
    const first = byName.get(tool.name);
    if (!first || (!first.description && !first.run && (tool.description || tool.run))) {
      byName.set(tool.name, tool);
    }
  }
  return [...byName.values()];
}
