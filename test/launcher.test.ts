import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isolatedEnv, sc } from "./support/cli.js";
import { tempFolder } from "./support/folders.js";
import { run } from "./support/run.js";
import { PACKAGES, ROOT } from "./support/workspace.js";

/** What an install from a git URL holds: sources and the root's dependencies, and no build. */
function sourceInstall(): string {
  const folder = tempFolder();
  const inPackages = PACKAGES.flatMap((name) => [`${name}/package.json`, `${name}/src`]);
  for (const path of [
    "package.json",
    "bin",
    "scripts",
    "packages/cli/bin",
    ...inPackages.map((path) => `packages/${path}`),
  ]) {
    cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  }
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  return join(folder, "bin/sc.js");
}

const names = (format: string) => `{ contract: 1, format: "${format}",
  render: ({ tools }) => ({ value: tools.map((tool) => tool.name), diagnostics: [] }) }`;

test("the sources run as the build does", async () => {
  const launcher = sourceInstall();
  const cwd = tempFolder({
    "new.mjs": `export default ${names("new")};`,
    "old.cjs": `module.exports = ${names("old")};`,
    "compiled.cjs": `exports.__esModule = true; exports.default = ${names("compiled")};`,
    "named.mjs": `export const { contract, format, render } = ${names("named")};`,
  });
  const skills = ["--dir", join(ROOT, "examples/skills")];
  for (const args of [
    ["--version"],
    ["call", "count_words", "--args", '{"text": "Tea is up"}', ...skills],
    ["check", "--json", ...skills],
    ...["zod", "new.mjs", "old.cjs", "compiled.cjs", "named.mjs"].map((format) => {
      return ["export", "--format", format, ...skills];
    }),
  ]) {
    const source = await run([process.execPath, launcher, ...args], { cwd, env: isolatedEnv(cwd) });
    const { code, stdout } = await sc(args, { cwd });
    expect(source, args.join(" ")).toMatchObject({ code, stdout });
  }
}, 300_000);
