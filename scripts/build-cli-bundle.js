// The last step of building `@sc/cli`.
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { bundleCli } from "./bundle-cli.js";

const folder = fileURLToPath(new URL("../packages/cli/bundle/", import.meta.url));
rmSync(`${folder}compiled`, { recursive: true, force: true });
await bundleCli(esbuild, "packages/cli/src/index.ts", `${folder}sc.cjs`);
