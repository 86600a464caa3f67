/** The commands that may read thousands of skills once, and then end. */
const SWEEPS = /^(?:discover|list|export|check|vet|doctor|status|sync)$/;

/**
 * A sweep runs much code a few thousand times each. By default V8 then spends more time on optimising
 * than it gains, and lets the heap grow to several times what is in use.
 * @param {string} command
 */
function tuneEngine(command) {
  // These flags were measured on Node 20. Later engines have other tiers, and lack one of them.
  if (!SWEEPS.test(command) || !process.versions.v8.startsWith("11.")) return;
  // Once a flag has changed, Node has to compile its own modules afresh.
  require("node:child_process");
  require("node:crypto");
  require("node:v8").setFlagsFromString(
    "--no-turbo-inlining --interrupt-budget=500000 --heap-growing-percent=25",
  );
}

module.exports = { tuneEngine };
