// Measures search through a running `sc serve`, with embeddings if the user has turned them on.
//   jiti bench/search.ts SKILLS REQUESTS.tsv...     how often the wanted skill is found, and how quickly
//   jiti bench/search.ts SKILLS                     only how quickly, with the descriptions as queries
import { execFileSync } from "node:child_process";
import { basename } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { SearchHit, SkillDefinition } from "@sc/core";
import { SC } from "./bench.js";
import { median, percentile } from "./measure.js";
import { type Outcome, readRequests, scoreTable } from "./search-score.js";

const TIMED_SEARCHES = 500;
const FIRST_SEARCH_MS = 600_000;

const [folder, ...files] = process.argv.slice(2);
if (!folder) throw new Error("Name a folder of skills.");

const discovered = execFileSync(process.execPath, [SC, "discover", "--dir", folder, "--json"], {
  encoding: "utf8",
  maxBuffer: Number.POSITIVE_INFINITY,
  stdio: ["ignore", "pipe", "ignore"],
});
const skills: Pick<SkillDefinition, "id" | "description" | "path">[] = JSON.parse(discovered);
const client = new Client({ name: "bench", version: "1.0.0" });
await client.connect(
  new StdioClientTransport({
    command: process.execPath,
    args: [SC, "serve", "--dir", folder],
    env: process.env as Record<string, string>,
    stderr: "ignore",
  }),
  { timeout: FIRST_SEARCH_MS },
);

async function search(query: string): Promise<{ hits: SearchHit[]; ms: number }> {
  const start = performance.now();
  const call = { name: "ext_search", arguments: { query } };
  const { content, isError } = await client.callTool(call, { timeout: FIRST_SEARCH_MS });
  const ms = performance.now() - start;
  if (isError || content[0]?.type !== "text") throw new Error(JSON.stringify(content));
  const hits: SearchHit[] = JSON.parse(content[0].text);
  return { hits: hits.filter(({ score }) => score > 0), ms };
}

try {
  console.log(`The first search: ${(await search("first")).ms.toFixed(0)} ms`);
  for (const file of files) {
    const outcomes: Outcome[] = [];
    for (const request of readRequests(file)) {
      const { hits } = await search(request.query);
      outcomes.push({ request, found: hits.map(({ plugin }) => plugin.replace(/^skill:/, "")) });
    }
    console.log(basename(file));
    console.table(scoreTable(outcomes, new Map(skills.map(({ id, path }) => [id, path]))));
  }

  const queries = files.length
    ? files.flatMap(readRequests).map(({ query }) => query)
    : skills.map(({ description }) => description.split(/\s+/).slice(0, 8).join(" "));
  const times: number[] = [];
  for (let index = 0; index < TIMED_SEARCHES; index++) {
    times.push((await search(queries[(index * 37) % queries.length] ?? "")).ms);
  }
  console.log(
    `A search: ${median(times).toFixed(1)} ms, p95 ${percentile(times, 0.95).toFixed(1)} ms`,
  );
} finally {
  await client.close();
}
