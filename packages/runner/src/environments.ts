// Finds, installs and removes the packages and programs that skills need.
export { findEnvironment, type SkillEnvironment } from "./environments/find-environment.js";
export { type InstallOptions, installStep } from "./environments/install-step.js";
export type { EnvironmentPart, Installation, PackageList } from "./environments/part.js";
export {
  type EnvironmentStep,
  type PlanOptions,
  planEnvironment,
  specObstacle,
} from "./environments/plan-environment.js";
export { pruneEnvironments, type UnusedEnvironment } from "./environments/prune.js";
export { recordUse } from "./environments/users.js";
