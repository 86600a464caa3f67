import { isObject, type JsonObject, type Requirements } from "@sc/core/lite";
import { asText, asTexts, isYes } from "../values.js";

type Kind = keyof Requirements;

/** The keys of `requires`, in each spelling that people use. */
const KINDS = new Map<string, Kind>([
  ["bins", "bins"],
  ["bin", "bins"],
  ["binaries", "bins"],
  ["commands", "bins"],
  ["anyBins", "anyBins"],
  ["anybins", "anyBins"],
  ["any_bins", "anyBins"],
  ["env", "env"],
  ["envs", "env"],
  ["config", "config"],
  ["os", "os"],
]);

const PLATFORMS = new Map([
  ["mac", "darwin"],
  ["macos", "darwin"],
  ["osx", "darwin"],
  ["win", "win32"],
  ["windows", "win32"],
]);

/**
 * What the sections ask for. Lists of which all is needed add up. Of those that offer a choice,
 * `anyBins` and `os`, the strongest section's is taken, as a longer one would ask for less.
 */
export function readRequirements(
  sections: readonly JsonObject[],
  onUnread: (what: string) => void,
): Requirements {
  const found: Record<Kind, string[]> = { bins: [], anyBins: [], env: [], config: [], os: [] };
  const add = (kind: Kind, value: unknown) => {
    const names = kind === "os" ? readPlatforms(value) : readNames(value);
    const isChoice = kind === "anyBins" || kind === "os";
    if (!isChoice || found[kind].length === 0)
      found[kind] = [...new Set([...found[kind], ...names])];
  };
  for (const { requires, os, bins, env } of sections) {
    if (os) add("os", os);
    if (isObject(requires)) {
      for (const key in requires) {
        const kind = KINDS.get(key);
        if (kind) add(kind, requires[key]);
      }
    } else if (asTexts(requires).length > 0) onUnread('"requires" does not say what kind each is');
    if (bins) add("bins", bins);
    // A variable that is listed outside `requires` may be optional, or only a setting.
    if (isObject(env))
      add(
        "env",
        Object.keys(env).filter((name) => isRequired(env[name])),
      );
  }
  return found;
}

/** The values of `process.platform` that `value` names; none if it allows all. */
export function readPlatforms(value: unknown): string[] {
  const names = asTexts(value).map((name) => name.toLowerCase());
  if (names.includes("any") || names.includes("all")) return [];
  return names.map((name) => PLATFORMS.get(name) ?? name);
}

/** From a list of names or of `{name}`, a map by name, or one string. */
function readNames(value: unknown): string[] {
  if (isObject(value)) return Object.keys(value).filter((name) => !isOptional(value[name]));
  if (!Array.isArray(value)) return asTexts(value);
  return value.flatMap((item) => {
    if (!isObject(item)) return asText(item) ?? [];
    if (item.name === undefined) return readNames(item);
    return isOptional(item) ? [] : (asText(item.name) ?? []);
  });
}

function isRequired(details: unknown): boolean {
  return isObject(details) && isYes(details.required);
}

function isOptional(details: unknown): boolean {
  return isObject(details) && (details.required === false || isYes(details.optional));
}
