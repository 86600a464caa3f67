import { test } from "vitest";
import { checkGeneratedScripts } from "../../packages/scripts/test/shell-generator.js";

test("generated Bash scripts receive what was asked for", async () => {
  await checkGeneratedScripts({ isBash: true, seed: 1414, numRuns: 100 });
});
