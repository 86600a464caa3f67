// Libraries that most runs do not need. Only a CommonJS file can load them late, without `await`,
// in a way that bundlers follow.
exports.loadDotenv = () => withBuiltIns(() => require("dotenv"));
// The package's "module" entry, which many bundlers prefer, has only a default export.
exports.loadJson5 = () => require("json5/lib/index.js");
exports.loadYaml = () => withBuiltIns(() => require("yaml"));

/**
 * These libraries require Node's own modules. In an ES module bundle, esbuild looks for a global
 * `require` to do that, so one is lent while they load.
 */
function withBuiltIns(load) {
  if ("require" in globalThis) return load();
  globalThis.require = process.getBuiltinModule;
  try {
    return load();
  } finally {
    delete globalThis.require;
  }
}
