import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sc } from "../../../test/support/cli.js";
import { skillFile, tempFolder } from "../../../test/support/folders.js";
import { mockOllama } from "../../../test/support/ollama-embeddings.js";

async function setUp() {
  const ollama = await mockOllama();
  const cwd = tempFolder({
    "skills/pot/SKILL.md": skillFile("pot", { description: "Brews tea." }),
    "skills/wheels/SKILL.md": skillFile("wheels", { description: "Rents bicycles." }),
  });
  const env = { OLLAMA_HOST: ollama.host.replace("http://", "") };
  const search = (line) => sc(["search", ...line.split(" "), "--dir", "skills"], { cwd, env });
  return { ollama, cwd, search };
}

test("embeddings are turned on, follow a change, and are turned off", async () => {
  const { ollama, cwd, search } = await setUp();
  const { json } = await search("--embeddings on --model ollama:tiny --json");
  expect(json).toEqual({ model: "ollama:tiny", plugins: 2, embedded: 2 });

  ollama.embedded.length = 0;
  const poems = skillFile("wheels", { description: "Writes poems." });
  writeFileSync(join(cwd, "skills/wheels/SKILL.md"), poems);
  expect((await search("verse --json")).json).toMatchObject([{ plugin: "skill:wheels" }]);
  expect(ollama.embedded).toEqual(["wheels: Writes poems.", "verse"]);

  await search("--embeddings off");
  expect((await search("verse --json")).json).toEqual([]);
});

test("with the model gone, search says so and uses the words", async () => {
  const { ollama, search } = await setUp();
  await search("--embeddings on --model ollama:tiny");
  ollama.stop();
  const { code, json, stderr } = await search("tea --json");
  expect([code, json[0].plugin]).toEqual([0, "skill:pot"]);
  expect(stderr).toContain("embeddings/unavailable");
});

test("a model that Ollama lacks is not turned on", async () => {
  const { search } = await setUp();
  const { code, stderr } = await search("--embeddings on --model ollama:huge");
  expect([code, stderr]).toEqual([1, expect.stringContaining("ollama pull huge")]);
  expect((await search("tea")).stderr).toBe("");
});

test.each(["--json", "tea --model default", "tea --embeddings on"])(
  "%s is misuse",
  async (line) => {
    expect((await (await setUp()).search(line)).code).toBe(2);
  },
);
