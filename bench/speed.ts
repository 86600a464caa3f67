// Usage: npm run bench -- [FOLDER] [--generate COUNT] [--rounds N] [--peers]
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { type Bench, nodeRun, SC } from "./bench.js";
import { timeCommands } from "./commands.js";
import { timeConfinement } from "./confinement.js";
import { timeGateway } from "./gateway.js";
import { generateSkills } from "./generate-skills.js";
import { runOnce } from "./measure.js";
import { timePeers } from "./peers.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    generate: { type: "string", default: "2500" },
    rounds: { type: "string", default: "11" },
    peers: { type: "boolean", default: false },
  },
});

const print = (cells: readonly string[]) => console.log(`| ${cells.join(" | ")} |`);
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "sc-bench-")));
try {
  const [folder] = positionals;
  const rounds = Number(values.rounds);
  const bench: Bench = { skills: resolve(folder ?? join(scratch, "generated")), scratch, rounds };
  if (!folder) generateSkills(bench.skills, Number(values.generate));
  const { output } = runOnce(nodeRun(bench, SC, "discover", "--json", "--dir", bench.skills));
  const skills: { id: string; path: string; description: string }[] = JSON.parse(output[1] ?? "");

  const machine = `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`;
  console.log(`${skills.length} skills; medians of ${rounds} rounds; ${machine}\n`);
  print(["What", "Time", "Measure", "Peak memory"]);
  print(["---", "--:", "--:", "--:"]);
  for (const row of timeCommands(bench)) print(row);
  for await (const row of timeGateway(bench, skills)) print(row);
  for await (const row of timeConfinement(bench)) print(row);
  if (values.peers) for (const row of timePeers(bench, skills)) print(row);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
