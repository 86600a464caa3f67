export { planRequest, showRequest } from "./request/plan-request.js";
export type { RequestPlan } from "./request/request-plan.js";
export { sendRequest } from "./request/send-request.js";
