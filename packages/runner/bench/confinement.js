// The time that confinement adds to a call in a running process: node bench/confinement.js [SKILLS]
// SKILLS is the number of other skills in the project, which must all be protected.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { planCommand, runPlan } from "@sc/runner";

const RUNS = 31;
const cwd = mkdtempSync(join(tmpdir(), "sc-bench-"));
const others = Array.from({ length: Number(process.argv[2] ?? 10) }, (_, n) => `skills/other-${n}`);
const baseDir = join(cwd, "skills/tea");
for (const folder of ["skills/tea", ".git", ...others])
  mkdirSync(join(cwd, folder), { recursive: true });
for (const file of ["SKILL.md", "brew.sh"]) writeFileSync(join(baseDir, file), "true\n");

const context = {
  cwd,
  home: join(cwd, ".home"),
  env: { PATH: process.env.PATH },
  platform: process.platform,
};
const grant = { read: [], write: [], protect: ["sc.json", ...others] };
const cases = {
  unconfined: undefined,
  "no network": { ...grant, network: [] },
  "one host": { ...grant, network: ["tea.test"] },
};
const times = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
for (let run = 0; run < RUNS; run++) {
  for (const [name, confinement] of Object.entries(cases)) {
    const start = performance.now();
    const { plan } = planCommand(["sh", join(baseDir, "brew.sh")], {
      ...context,
      baseDir,
      confinement,
      plugin: "skill:tea",
      passEnv: [],
    });
    const { error } = await runPlan(plan);
    if (error) throw new Error(error.message);
    times[name].push(performance.now() - start);
  }
}
rmSync(cwd, { recursive: true });
for (const [name, list] of Object.entries(times)) {
  list.sort((a, b) => a - b);
  console.log(`${name}: median ${list[RUNS >> 1].toFixed(1)} ms, least ${list[0].toFixed(1)} ms`);
}
