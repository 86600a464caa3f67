import { existsSync, realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { isObject, ScError } from "@sc/core/lite";
import { readTextFile } from "@sc/core/system";
import type { Installation } from "@sc/project";
import type { Context } from "./context.js";

const MODULES = `${sep}node_modules${sep}`;

/** How a written file starts this install of `sc`. */
export function findInstallation(context: Context): Installation {
  const script = process.argv[1] ?? "sc";
  const launcher = defaultLauncher(script, context);
  const file = launcher[0] === "node" ? launcher.slice(1) : [script];
  return { launcher, absoluteLauncher: [process.execPath, ...file] };
}

/** The words of `--launcher`. */
export async function parseLauncher(given: string | undefined): Promise<string[] | undefined> {
  if (given === undefined) return undefined;
  const { splitCommand } = await import("@sc/runner");
  const split = splitCommand(given);
  if ("words" in split && split.words.length > 0) return split.words;
  throw new ScError("usage/invalid-option", "--launcher takes a program and its first arguments.", {
    hint: 'For example: --launcher "pnpm dlx @sc/cli"',
  });
}

/** It depends only on where `script` lies, never on PATH, so every shell writes the same files. */
function defaultLauncher(script: string, { environment, version }: Context): string[] {
  const real = realpathSync(script);
  if (!real.includes(MODULES)) return ["node", real];

  // pnpm's real paths hold a version or lie in its store; the path as started names the project.
  const [owner = ""] = (script.includes(MODULES) ? script : real).split(MODULES);
  const inPackage = real.slice(real.lastIndexOf(MODULES) + MODULES.length);
  const folders = owner.split(sep);
  const manifest = join(owner, "package.json");

  const runner = folders.at(-2) === "_npx" ? ["npx", "--yes"] : ["pnpm", "dlx"];
  if (folders.at(-2) === "_npx" || folders.slice(-4, -1).includes("dlx")) {
    const name = inPackage
      .split(sep)
      .slice(0, inPackage.startsWith("@") ? 2 : 1)
      .join("/");
    return [...runner, requestedAs(name, manifest) ?? `${name}@${version}`];
  }
  // npm's global folder is no project. On Windows, a bare `sc` is the system's own program.
  const isGlobal = !existsSync(manifest) || folders.slice(-3).includes("global");
  if (isGlobal && environment.platform !== "win32") return ["sc"];
  const stable = join(owner, "node_modules", inPackage);
  return ["node", existsSync(stable) ? stable : real];
}

/** The address from which a package was fetched, if that was not a registry. */
function requestedAs(name: string, manifest: string): string | undefined {
  const value: unknown = existsSync(manifest) ? JSON.parse(readTextFile(manifest)) : undefined;
  const wanted = isObject(value) && isObject(value.dependencies) ? value.dependencies[name] : "";
  return typeof wanted === "string" && /^(?:git|https?:)/.test(wanted) ? wanted : undefined;
}
