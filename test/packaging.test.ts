import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { EXTERNAL } from "../scripts/bundle-cli.js";
import { PACKAGES, ROOT, readManifest } from "./support/workspace.js";

const root = readManifest();
const manifests = PACKAGES.filter((name) => name !== "embeddings").map((name) =>
  readManifest(`packages/${name}`),
);

test("the root depends on what the packages do (to bring it up to date: pnpm run deps)", () => {
  const spell = ({ dependencies = {} }) =>
    Object.entries(dependencies).map((pair) => pair.join("@"));
  const outside = manifests.flatMap(spell).filter((name) => !name.startsWith("@sc/"));
  expect(new Set(spell(root).filter((name) => !name.startsWith("esbuild-wasm@")))).toEqual(
    new Set(outside),
  );
});

test("no package depends on the optional @sc/embeddings", () => {
  expect(manifests.filter(({ dependencies = {} }) => dependencies["@sc/embeddings"])).toEqual([]);
});

test("the CLI depends on each library that its bundle leaves out", () => {
  const { dependencies } = readManifest("packages/cli");
  expect(EXTERNAL.filter((name) => !dependencies[name])).toEqual([]);
});

test("the root has nothing that makes npm build a git install", () => {
  const triggers = ["build", "prepare", "prepack", "preinstall", "install", "postinstall"];
  expect(triggers.filter((name) => name in root.scripts)).toEqual([]);
  expect(root.workspaces).toBeUndefined();
});

test("the scripts start the pnpm that packageManager names", () => {
  const named = JSON.stringify(root.scripts).match(/pnpm@[\d.]+/g);
  expect(new Set(named)).toEqual(new Set([root.packageManager]));
});

test.each(PACKAGES)("@sc/%s is described like the others", (name) => {
  expect(readManifest(`packages/${name}`)).toMatchObject({
    name: `@sc/${name}`,
    description: expect.any(String),
    license: root.license,
    type: "module",
    engines: root.engines,
    files: expect.arrayContaining(["dist"]),
  });
  expect(existsSync(join(ROOT, "packages", name, "README.md"))).toBe(true);
});
