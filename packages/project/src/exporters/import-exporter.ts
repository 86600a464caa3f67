import { existsSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { isAbsolute, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import {
  didYouMean,
  type Exporter,
  guardExporter,
  isObject,
  messageOf,
  ScError,
} from "@sc/core/lite";
import { resolve as resolveImport } from "import-meta-resolve";
import { readJsonFile } from "../files/json-file.js";
import type { ProjectState } from "../settings/project-state.js";
import { BUILT_IN } from "./built-in.js";
import { importModule } from "./import-module.js";
import { installedExporters, isPackage, packageNames } from "./installed.js";
import { moduleFolders } from "./module-folders.js";

/** Imports a third party's exporter by format, package name or path. */
export async function importExporter(format: string, project: ProjectState): Promise<Exporter> {
  const isPath = /^\.{1,2}(?:[\\/]|$)|\.[cm]?[jt]s$/.test(format) || isAbsolute(format);
  const found = isPath ? findPath(format, project) : findPackage(format, project);
  if (!found) throw unknownFormat(format, project);

  let module: { default?: unknown };
  try {
    module = await importModule(entryPoint(found));
  } catch (cause) {
    const message = `The exporter ${found.name} can't be loaded: ${messageOf(cause)}`;
    const isTypeScript = isObject(cause) && cause.code === "ERR_UNKNOWN_FILE_EXTENSION";
    const hint = isTypeScript ? "Compile it to JavaScript, and name that file." : undefined;
    throw new ScError("exporter/unloadable", message, { hint, cause });
  }
  // A default export that was compiled to CommonJS arrives one level down.
  const outer = module.default;
  const exporter = isObject(outer) && outer.__esModule ? outer.default : outer;
  const isOtherPackage = !isPath && packageNames(format).indexOf(found.name) > 1;
  if (isOtherPackage && !(isObject(exporter) && "contract" in exporter)) {
    throw unknownFormat(format, project);
  }
  return guardExporter(exporter, found.name, { json: true });
}

interface Found {
  readonly name: string;
  readonly path: string;
}

function findPath(name: string, { environment }: ProjectState): Found | undefined {
  const path = resolve(environment.cwd, name);
  return existsSync(path) ? { name, path } : undefined;
}

function findPackage(format: string, project: ProjectState): Found | undefined {
  const folders = moduleFolders(project);
  const candidates = packageNames(format).flatMap((name) =>
    folders.map((folder) => ({ name, path: join(folder, name) })),
  );
  const installed = candidates.find(({ path }) => isPackage(path));
  return installed ?? (/[\\/]/.test(format) ? findPath(format, project) : undefined);
}

/** The URL of a file, or of a package's main module. */
export function entryPoint({ path }: Found): string {
  const manifest = join(path, "package.json");
  const fields =
    statSync(path).isDirectory() && existsSync(manifest) && readJsonFile(manifest).value;
  // A package that has `exports` can be resolved by its own name from inside itself.
  return isObject(fields) && fields.exports && typeof fields.name === "string"
    ? resolveImport(fields.name, pathToFileURL(manifest).href)
    : pathToFileURL(createRequire(manifest).resolve(path)).href;
}

function unknownFormat(format: string, project: ProjectState): ScError {
  const installed = installedExporters(project).map((exporter) => exporter.format);
  const formats = [...new Set([...BUILT_IN.keys(), ...installed])];
  const [ours, theirs] = packageNames(format);
  const isWord = /^[\w-]+$/.test(format) && theirs !== undefined;
  const install = isWord ? ` For another, install ${ours} or ${theirs}.` : "";
  const message = `There is no exporter "${format}".${didYouMean(format, formats)}`;
  return new ScError("usage/unknown-format", message, {
    hint: `At hand: ${formats.join(", ")}.${install}`,
  });
}
