#!/usr/bin/env node
// The `sc` of an install from a git URL. Such an install can't build, so the first run bundles the sources.
const { accessSync, constants, existsSync, statSync } = require("node:fs");
const { join } = require("node:path");
const { run } = require("../packages/cli/bin/run.js");

const root = join(__dirname, "..");

/** Never the temporary folder, where other users could replace the code. */
function cacheFolder() {
  try {
    accessSync(root, constants.W_OK);
    return join(root, ".cache");
  } catch {
    return process.env.SC_CACHE_DIR || join(require("node:os").homedir(), ".cache", "sc");
  }
}

/** Differs for each install, which writes this file anew. In a checkout, it differs after any edit. */
async function sourceVersion() {
  const { ino, ctimeMs } = statSync(__filename);
  if (!existsSync(join(root, ".git"))) return `${ino}-${ctimeMs}`;
  const { stampInputs } = await import("../scripts/build-stamp.js");
  return require("node:crypto").createHash("sha1").update(stampInputs()).digest("hex");
}

async function start() {
  const file = join(cacheFolder(), `bundle-${await sourceVersion()}`, "sc.cjs");
  if (!existsSync(file)) {
    if (process.stderr.isTTY) process.stderr.write("Preparing sc for its first run…\n");
    const { bundleCli } = await import("../scripts/bundle-cli.js");
    const esbuild = require("esbuild-wasm");
    await bundleCli(esbuild, "scripts/source-entry.ts", file).finally(esbuild.stop);
  }
  await run(file, require);
}

start();
