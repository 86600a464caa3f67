export { declaredTool, type ScriptTool } from "@sc/core/scripts";
// These were released here, before `@sc/runner` existed.
export { type LaunchContext, type LaunchInput, prepareLaunch, splitCommand } from "@sc/runner";
export { type InferOptions, inferTools } from "./infer-tools.js";
