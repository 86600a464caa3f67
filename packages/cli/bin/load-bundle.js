const { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } = require("node:fs");
const { dirname, join } = require("node:path");
const { pathToFileURL } = require("node:url");
const { Script } = require("node:vm");

const LENT = { importModule: (/** @type {string} */ url) => import(url) };

/**
 * Loads the bundle with the code that V8 compiled for an earlier run of the same command, which
 * spares it most of its start. Node has `enableCompileCache` for this only from version 22.
 *
 * @param {string} file
 * @param {NodeJS.Require} requireLibrary Finds the libraries that are not in the bundle.
 * @param {string} command
 */
function loadBundle(file, requireLibrary, command) {
  // V8 itself only checks the source's length.
  const { size, ctimeMs } = statSync(file);
  const name = [command, process.version, process.arch, size, ctimeMs].join("-");
  const compiled = join(dirname(file), "compiled", name);
  const cachedData = attempt(() => readFileSync(compiled));
  const script = new Script(readFileSync(file, "latin1"), { filename: file, cachedData });

  const bundle = { exports: {} };
  const find = (/** @type {string} */ id) =>
    id === "sc:import-module" ? LENT : requireLibrary(id);
  script.runInThisContext()(bundle, bundle.exports, find, pathToFileURL(file).href);
  return {
    exports: /** @type {typeof import("../src/index.js")} */ (bundle.exports),
    isCompiled: script.cachedDataRejected === false,
    /** Keeps what has been compiled by now. A folder that can't be written only costs time. */
    keepCompiled: () =>
      attempt(() => {
        mkdirSync(dirname(compiled), { recursive: true });
        writeFileSync(`${compiled}.${process.pid}`, script.createCachedData());
        renameSync(`${compiled}.${process.pid}`, compiled);
      }),
  };
}

/**
 * @template Result
 * @param {() => Result} work
 */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

module.exports = { loadBundle };
