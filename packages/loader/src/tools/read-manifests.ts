import { sep } from "node:path";
import { type Diagnostic, isObject, type JsonObject } from "@sc/core/lite";
import type { SkillFolder } from "../find/skill-folder.js";
import { parseFrontmatter } from "../frontmatter/parse-frontmatter.js";
import { parseJsonObject, readText } from "../read-files.js";
import { reportTo } from "../report.js";
import { NAMESPACES } from "../requirements/namespaces.js";
import { countLines } from "../values.js";

/** A value that lists tools, and the file that it is in. */
export interface ToolList {
  readonly file: string;
  readonly value: unknown;
}

const MANIFEST = /^(?:(?:skill|manifest|package)\.json|[^/.][^/]*\.ya?ml)$/;
const YAML_MANIFEST = /^(?:skill|manifest|clawhub)\.ya?ml$/;
const NAMESPACE_KEY = new RegExp(`"(?:${NAMESPACES.join("|")})"\\s*:`);

/** The lists of tools in the manifests at the top of a skill's folder. */
export function readManifests(folder: SkillFolder, diagnostics: Diagnostic[]): ToolList[] {
  const lists: ToolList[] = [];
  for (const name of folder.files) {
    if (!MANIFEST.test(name)) continue;
    const file = folder.path + sep + name;
    // The other files may be unrelated to tools, so their errors are not reported.
    const faults = name === "skill.json" ? diagnostics : [];
    const text = readText(file, faults) ?? "";
    const values = name.endsWith(".json")
      ? findInJson(name, text, file, faults)
      : findInYaml(name, text, file, diagnostics);
    for (const value of values) if (value) lists.push({ file, value });
  }
  return lists;
}

/** The lists in one of OpenClaw's namespaces, wherever that is written. */
export function findInNamespace({ tools, commands, skill }: JsonObject): unknown[] {
  if (!tools && !commands && !skill) return [];
  const functions = isObject(skill) && isObject(skill.interface) && skill.interface.functions;
  return [tools, described(commands), described(functions)].filter(Boolean);
}

function findInJson(name: string, text: string, file: string, faults: Diagnostic[]): unknown[] {
  const isPackage = name === "package.json";
  if (text === "" || (isPackage && !NAMESPACE_KEY.test(text))) return [];
  const data = parseJsonObject(text, file, faults) ?? {};
  const namespaces = NAMESPACES.map((key) => data[key]).filter(isObject);
  return [!isPackage && data.tools, ...namespaces.flatMap(findInNamespace)];
}

function findInYaml(name: string, text: string, file: string, faults: Diagnostic[]): unknown[] {
  const isManifest = YAML_MANIFEST.test(name);
  const lines = `\n${text.replace(/\r\n?/g, "\n")}`;
  const start = lines.search(isManifest ? /\n(?:tools|commands):/ : /\ntools:/);
  if (start === -1) return [];
  const found: Diagnostic[] = [];
  const firstLine = countLines(lines, 0, start + 1);
  const { data } = parseFrontmatter(lines.slice(start), firstLine, reportTo(found, file));
  if (!isManifest) {
    const tools = described(data.tools);
    return tools?.some((tool) => tool.parameters ?? tool.inputSchema) ? [tools] : [];
  }
  for (const diagnostic of found) faults.push(diagnostic);
  return [typeof data.tools === "object" && data.tools, described(data.commands)];
}

/** `value` if it is a list of named objects. Other `commands` are shell lines or chat commands. */
function described(value: unknown): JsonObject[] | undefined {
  const isTool = (item: unknown) => isObject(item) && typeof item.name === "string";
  return Array.isArray(value) && value.every(isTool) ? value : undefined;
}
