export { splitCommand } from "./command-line/split-command.js";
export type { LaunchContext } from "./launch/launch-context.js";
export { type LaunchInput, prepareLaunch } from "./launch/prepare-launch.js";
