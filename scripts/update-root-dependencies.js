// An install from a git URL sees only the root's dependencies, so they repeat the packages' own.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

/** @param {string} folder */
const manifestIn = (folder) => new URL(`../${folder}/package.json`, import.meta.url);
/** @param {string} folder */
const read = (folder) => JSON.parse(readFileSync(manifestIn(folder), "utf8"));

const root = read(".");
const outside = readdirSync(new URL("../packages", import.meta.url))
  // @sc/embeddings is optional, and is no part of such an install.
  .filter((name) => !name.startsWith(".") && name !== "embeddings")
  .flatMap((name) => Object.entries(read(`packages/${name}`).dependencies ?? {}))
  .filter(([name]) => !name.startsWith("@sc/"));
const all = [...outside, ["esbuild-wasm", root.dependencies["esbuild-wasm"]]];

root.dependencies = Object.fromEntries(all.sort(([a], [b]) => (a < b ? -1 : 1)));
writeFileSync(manifestIn("."), `${JSON.stringify(root, null, 2)}\n`);
