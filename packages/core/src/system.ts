// What the packages that touch files and processes have in common. Exporters have no use for it.

export { codeDigest } from "./system/code-digest.js";
export { digest } from "./system/digest.js";
export {
  cacheFolder,
  dataFolder,
  type Environment,
  resolveEnvironment,
  settingsFolder,
  type Variables,
} from "./system/environment.js";
export { FileStamps, isSettled, stampFile, stampOf } from "./system/file-stamps.js";
export { findProgram, programFinder } from "./system/find-program.js";
export { isSecretFile } from "./system/is-secret-file.js";
export { matchesPlugin } from "./system/matches-plugin.js";
export { minimalVariables } from "./system/minimal-variables.js";
export { expandHome, isInside, pathFrom, realPath } from "./system/paths.js";
export { PrivateStore } from "./system/private-store.js";
export { readTextFile } from "./system/read-text-file.js";
export { replaceFile } from "./system/replace-file.js";
export { type Launch, runLaunch } from "./system/run-launch.js";
export { assist, SecondThread } from "./system/second-thread.js";
export { ShardedCache } from "./system/sharded-cache.js";
export { isCodeFile, listCode } from "./system/skill-code.js";
export { type ProcessTree, spawnTree } from "./system/spawn-tree.js";
