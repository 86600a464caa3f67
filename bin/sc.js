#!/usr/bin/env node
// The `sc` of an install from a git URL. Such an install can't build, so this runs the sources.
import { accessSync, constants, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createJiti } from "jiti";

const root = fileURLToPath(new URL("..", import.meta.url));
const packages = join(root, "packages");

/**
 * Every entry point of a package, such as `@sc/core/lite`, with the source that it is built from.
 * @param {string} folder
 */
function sourcesOf(folder) {
  const { name, exports } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return Object.entries(exports).flatMap(([subpath, target]) => {
    const source = target.default?.replace(/^\.\/dist\/(.*)\.js$/, "src/$1.ts");
    return source ? [[name + subpath.slice(1), join(folder, source)]] : [];
  });
}

/** By default jiti keeps compiled code in the temporary folder, where other users can replace it. */
function cacheFolder() {
  try {
    accessSync(root, constants.W_OK);
    return join(root, ".cache", "jiti");
  } catch {
    return join(process.env.SC_CACHE_DIR || join(homedir(), ".cache", "sc"), "jiti");
  }
}

const folders = readdirSync(packages).filter((name) => !name.startsWith("."));
const jiti = createJiti(import.meta.url, {
  alias: Object.fromEntries(folders.flatMap((name) => sourcesOf(join(packages, name)))),
  fsCache: cacheFolder(),
  // jiti tries each of these on every `./name.js` before it tries `./name.ts`.
  extensions: [".ts"],
  // A module has the exports that Node would give it, and no guessed default.
  interopDefault: false,
});

// The Zod exporter's source came with this install, so it need not be installed apart.
/** @type {{ BUILT_IN: Map<string, () => Promise<unknown>> }} */
const { BUILT_IN } = await jiti.import("../packages/project/src/exporters/built-in.ts");
BUILT_IN.set("zod", () => jiti.import("@sc/export-zod"));

/** @type {{ main(args: string[]): Promise<number> }} */
const { main } = await jiti.import("@sc/cli");
process.exitCode = await main(process.argv.slice(2));
