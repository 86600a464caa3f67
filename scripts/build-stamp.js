import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Inside `node_modules`, so that it goes when that goes. */
const STAMP = `${ROOT}node_modules/.sc-build`;
const ROOT_INPUTS = [
  "package.json",
  "pnpm-lock.yaml",
  "pnpm-workspace.yaml",
  "scripts/bundle-cli.js",
  "tsconfig.base.json",
  "tsup.config.ts",
  "turbo.json",
];

/** Whether nothing that a build reads or writes has changed since the last one that was recorded. */
export function isBuildCurrent() {
  return existsSync(STAMP) && readFileSync(STAMP, "utf8") === stampInputs() + stampOutputs();
}

/**
 * Takes the inputs as they were before the build, so that an edit made during it causes another.
 * @param {string} inputs
 */
export function recordBuild(inputs) {
  writeFileSync(STAMP, inputs + stampOutputs());
}

export function stampInputs() {
  return [...ROOT_INPUTS, ...inPackages("package.json", "tsconfig.json", "src")]
    .map(stamp)
    .join("");
}

function stampOutputs() {
  const folders = inPackages("dist").filter((folder) => existsSync(ROOT + folder));
  const code = folders.flatMap(list).filter((path) => path.endsWith(".js"));
  return [...code, "packages/cli/bundle/sc.cjs", ...inPackages("node_modules")].map(stamp).join("");
}

/** @param {string[]} names */
function inPackages(...names) {
  return list("packages").flatMap((folder) => names.map((name) => `${folder}/${name}`));
}

/** @param {string} folder */
function list(folder) {
  const names = readdirSync(ROOT + folder).filter((name) => !name.startsWith("."));
  return names.map((name) => `${folder}/${name}`);
}

/**
 * Uses the time of change, which no tool can set back as it can the time of modification.
 * @param {string} path
 * @returns {string}
 */
function stamp(path) {
  const stats = statSync(ROOT + path, { throwIfNoEntry: false });
  if (stats?.isDirectory() && !path.endsWith("/node_modules"))
    return list(path).map(stamp).join("");
  return `${path} ${stats?.size} ${stats?.ctimeMs}\n`;
}
