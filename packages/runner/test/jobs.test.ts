import { join } from "node:path";
import { Jobs } from "@sc/runner";
import { expect, onTestFinished, test } from "vitest";
import { isRunning, machine } from "./support.js";

const PATIENT = { timeout: 20_000 };

function openJobs() {
  const jobs = new Jobs();
  onTestFinished(() => jobs.close());
  return jobs;
}

test("a job outlasts the call's deadline, and ends with its outcome and files", async () => {
  const [tea, jobs] = [await machine(), openJobs()];
  const plan = tea.plan("sleep 0.1; echo 1 > a.csv; echo a.csv; exit 3", { timeoutMs: 1 });
  const last = await new Promise((onEnd) => jobs.start(plan, { tool: "brew", onEnd }));
  expect(last).toMatchObject({ ok: false, exitCode: 3, files: [{ path: join(tea.cwd, "a.csv") }] });
  expect(jobs.output(last.job.id)).toEqual(last);
  expect(jobs.list()).toMatchObject([{ state: "failed", plugin: "skill:tea", tool: "brew" }]);
});

test("a server started with nohup keeps its job running, until the job is stopped", async () => {
  const [tea, jobs] = [await machine(), openJobs()];
  const { id } = jobs.start(tea.plan("nohup sleep 600 >/dev/null 2>&1 & echo $$ $!")).job;
  await expect.poll(() => jobs.output(id).output, PATIENT).not.toBe("");
  const [script, server] = jobs.output(id).output.split(" ").map(Number);
  await expect.poll(() => isRunning(script), PATIENT).toBe(false);
  await new Promise((resolve) => setTimeout(resolve, 600));
  expect([jobs.output(id).job.state, isRunning(server)]).toEqual(["running", true]);
  expect(await jobs.stop(id)).toMatchObject({ ok: true, job: { state: "stopped" } });
  expect(isRunning(server)).toBe(false);
});

test("a job keeps the end of its output", async () => {
  const plan = (await machine()).plan(["cat"], {
    stdin: `${"茶".repeat(99_999)}end`,
    maxOutputBytes: 10,
  });
  const last = await new Promise((onEnd) => openJobs().start(plan, { onEnd }));
  expect(last).toMatchObject({ output: "茶茶end", truncated: true });
});

test("only so many jobs run, and closing stops and names them all", async () => {
  const [plan, jobs] = [(await machine()).plan(["sleep", "600"]), openJobs()];
  const codes = Array.from({ length: 17 }, () => jobs.start(plan).error?.code);
  expect(codes).toEqual([...Array(16).fill(undefined), "jobs/too-many"]);
  expect((await jobs.close()).map(({ state }) => state)).toEqual(Array(16).fill("stopped"));
  expect(jobs.start(plan).error.code).toBe("jobs/closed");
  expect(jobs.output("job-99").error.code).toBe("jobs/unknown");
});

test("a job that can't be confined is refused at once", async () => {
  const confinement = { network: [], read: [], write: [], protect: [] };
  const plan = (await machine()).plan("true", { confinement, platform: "freebsd" });
  expect(openJobs().start(plan).error.code).toBe("confinement/unavailable");
});
