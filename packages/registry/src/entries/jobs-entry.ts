import type { CallResult, JsonObject } from "@sc/core/lite";
import type { Jobs } from "@sc/runner";
import type { CallableTool, Entry } from "./entry.js";

export const JOBS_PLUGIN = "jobs";

const NO_PARAMETERS = { type: "object", properties: {}, additionalProperties: false };
const ONE_JOB = {
  type: "object",
  properties: { id: { type: "string", description: 'The job\'s id, such as "job-1".' } },
  required: ["id"],
};

/** The plugin through which a caller follows its background calls. It is in no catalog. */
export function jobsEntry(jobs: () => Promise<Jobs>): Entry {
  const tool = (
    name: string,
    description: string,
    parameters: JsonObject,
    answer: (jobs: Jobs, id: string) => CallResult | Promise<CallResult>,
  ): CallableTool => ({
    name,
    description,
    parameters,
    capabilities: [],
    origin: "manual",
    run: async ({ id }, { dryRun }) =>
      dryRun ? { ok: true, output: "" } : answer(await jobs(), String(id)),
  });
  return {
    plugin: JOBS_PLUGIN,
    description: "The calls that run in the background.",
    tools: [
      tool("list", "List the running jobs and the last that ended.", NO_PARAMETERS, (all) => {
        return { ok: true, output: JSON.stringify(all.list()) };
      }),
      tool("output", "Give a job's state and its latest output.", ONE_JOB, (all, id) =>
        all.output(id),
      ),
      tool("stop", "End a job, and give its output.", ONE_JOB, (all, id) => all.stop(id)),
    ],
  };
}
