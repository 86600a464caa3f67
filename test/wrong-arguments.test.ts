import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { tempFolder } from "./support/folders.js";

const PACKAGES = new URL("../packages/", import.meta.url);
const LIBRARIES = readdirSync(PACKAGES).filter((name) => name !== "cli");
const WRONG = [
  [],
  [null],
  [7],
  [{}],
  [[7]],
  ["tea", null],
  ["tea", 7, 7],
  [{ skills: 7, dirs: 7 }],
  ["tea", { network: 7, to: 7 }],
];

/** These need no argument, so some of the calls would succeed and download a model. */
const DOWNLOADING = ["downloadModel", "enableEmbeddings"];

const load = (name) => import(new URL(`${name}/dist/index.js`, PACKAGES).href);
const isClass = (value) => /^class\b/.test(String(value));

/** The calls of these functions that fail with an error that has no code of ours. */
async function uncodedFailures(functions) {
  const failures = [];
  for (const [name, call] of functions.filter(([name]) => !DOWNLOADING.includes(name))) {
    for (const args of WRONG) {
      try {
        const result = await call(...args);
        await result?.close?.();
      } catch (error) {
        if (!/^[a-z]+\/[a-z-]+$/.test(error.code)) failures.push(`${name} ${JSON.stringify(args)}`);
      }
    }
  }
  return failures;
}

function methodsOf(object) {
  const owners = [object, Object.getPrototypeOf(object)].filter((one) => one !== Object.prototype);
  return owners
    .flatMap((owner) => Object.entries(Object.getOwnPropertyDescriptors(owner)))
    .filter(([name, { value }]) => typeof value === "function" && name !== "constructor")
    .map(([name]) => [name, (...args) => object[name](...args)]);
}

test.each(LIBRARIES)(
  "each function of @sc/%s refuses wrong arguments with a code",
  async (name) => {
    const functions = Object.entries(await load(name))
      .filter(([key, value]) => typeof value === "function" && key !== "expectArgument")
      .map(([key, value]) => [key, isClass(value) ? (...args) => new value(...args) : value]);
    expect(await uncodedFailures(functions)).toEqual([]);
  },
);

test("so does each method of a project, a loader, a registry and a gateway", async () => {
  const place = { cwd: tempFolder(), home: tempFolder(), env: {} };
  const [{ openProject }, { SkillLoader }, { ToolRegistry }] = await Promise.all(
    ["project", "loader", "registry"].map(load),
  );
  const project = openProject(place);
  const gateway = new ToolRegistry(place).gateway();
  const objects = [
    project,
    project.servers,
    new SkillLoader(place),
    new ToolRegistry(place),
    gateway,
  ];
  const methods = objects.flatMap(methodsOf);
  expect(methods.length).toBeGreaterThan(60);
  expect(await uncodedFailures(methods)).toEqual([]);
});
