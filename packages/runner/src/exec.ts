// The part of the runner that `sc exec` needs, which must start quickly.
export { planCommand } from "./plan/plan-command.js";
export { attachPlan } from "./run/attach-plan.js";
