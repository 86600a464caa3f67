// What skills depend on, found by reading alone.
export type { FoundNeed, ServerRecipe, SkillNeeds } from "./needs/common/found-need.js";
export { type FindNeedsOptions, findNeeds } from "./needs/find-needs.js";
