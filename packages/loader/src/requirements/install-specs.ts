import { type InstallSpec, isObject, type JsonObject } from "@sc/core/lite";
import { asText, asTexts } from "../values.js";
import { readPlatforms } from "./read-requirements.js";

// These accept what OpenClaw 2026.9 accepts. No target can start with "-" or hold a space.
const FORMULA = /^(?!.*\.\.)[a-z\d][\w@+./-]*$/i;
const PYTHON_PACKAGE = /^[a-z\d][\w.[\]=<>!~+,-]*$/i;
const GO_MODULE = /^[a-z\d][\w.~+/-]*(?:@[a-z\d][\w.~+/-]*)?$/i;
/** A registry name, with an exact version or a tag but no range. */
const NODE_PACKAGE =
  /^(?:@[a-z\d][a-z\d._~-]*\/)?[a-z\d][a-z\d._~-]*(?:@(?:[A-Za-z\d][\w.-]*|v?\d+\.\d+\.\d+(?:-[\w.-]+)?\+[\w.-]+))?$/;
const SHA256 = /^[\da-f]{64}$/i;

/** The valid install specs of the first section that has any. */
export function readInstallSpecs(sections: readonly JsonObject[]): InstallSpec[] | undefined {
  for (const { install } of sections) {
    if (!Array.isArray(install)) continue;
    const specs = install.filter(isObject).flatMap((entry) => readSpec(entry) ?? []);
    if (specs.length > 0) return specs;
  }
  return undefined;
}

function readSpec(entry: JsonObject): InstallSpec | undefined {
  const own = readTarget(entry);
  if (own === undefined) return undefined;
  const { id, label } = entry;
  return {
    ...own,
    ...(typeof id === "string" && { id }),
    ...(typeof label === "string" && { label }),
    bins: asTexts(entry.bins),
    os: readPlatforms(entry.os),
  };
}

function readTarget(entry: JsonObject): Omit<InstallSpec, "bins" | "os"> | undefined {
  const kind = asText(entry.kind ?? entry.type)?.toLowerCase();
  switch (kind) {
    case "brew": {
      const cask = matching(kind, entry.cask, FORMULA);
      return matching(kind, entry.formula, FORMULA) ?? (cask && { ...cask, cask: true });
    }
    case "uv":
      return matching(kind, entry.package, PYTHON_PACKAGE);
    case "node":
      return matching(kind, entry.package, NODE_PACKAGE);
    case "go":
      return matching(kind, entry.module, GO_MODULE);
    case "download":
      return readDownload(entry);
    default:
      return undefined;
  }
}

function matching(kind: InstallSpec["kind"], value: unknown, pattern: RegExp) {
  const target = typeof value === "string" ? value.trim() : "";
  return pattern.test(target) ? { kind, target } : undefined;
}

function readDownload(entry: JsonObject): Omit<InstallSpec, "bins" | "os"> | undefined {
  const { archive, extract, stripComponents, targetDir } = entry;
  const url = asText(entry.url) ?? "";
  if (!/^https?:\S+$/i.test(url) || !URL.canParse(url)) return undefined;
  const sha256 = typeof entry.sha256 === "string" ? entry.sha256.trim().toLowerCase() : "";
  if (entry.sha256 !== undefined && !SHA256.test(sha256)) return undefined;
  return {
    kind: "download",
    target: new URL(url).href,
    ...(sha256 && { sha256 }),
    ...(typeof archive === "string" && { archive }),
    ...(typeof extract === "boolean" && { extract }),
    ...(typeof stripComponents === "number" && { stripComponents }),
    ...(typeof targetDir === "string" && { targetDir }),
  };
}
