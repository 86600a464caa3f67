import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { downloadModel, openEmbeddings } from "@sc/embeddings";
import { expect, onTestFinished, test } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { mockOllama } from "../../../test/support/ollama-embeddings.js";

const TEXTS = ["Brews tea.", "Rents bicycles."];

async function setUp() {
  const ollama = await mockOllama();
  const environment = { home: tempFolder({}), env: {} };
  const open = (choice) =>
    openEmbeddings({ kind: "ollama", name: "tiny", host: ollama.host, ...choice }, environment);
  return { ollama, open };
}

test("compares a query with the texts that have been embedded", async () => {
  const embeddings = await (await setUp()).open();
  await embeddings.update(TEXTS);
  const [tea, bicycles, unknown] = await embeddings.similarity("thirsty", [...TEXTS, "New."]);
  expect(tea).toBeCloseTo(1);
  expect(bicycles).toBeCloseTo(0, 1);
  expect(unknown).toBeNaN();
});

test("the cosine is right for negative values and any size, from the cache too", async () => {
  const { ollama, open } = await setUp();
  const answer = (vector) => ({ status: 200, body: JSON.stringify({ embeddings: [vector] }) });
  ollama.answer = answer([1, -2, 3, -4, 5]);
  await (await open()).update(["text"]);
  const reopened = await open();
  await reopened.update(["text"]);
  ollama.answer = answer([-5, 4, 3, 2, -1]);
  expect((await reopened.similarity("query", ["text"]))[0]).toBeCloseTo(-17 / 55, 2);
});

test("embeds a text once, and again only for another version of the model", async () => {
  const { ollama, open } = await setUp();
  await (await open()).update(TEXTS);
  expect(await (await open()).update([...TEXTS, "Poems."])).toEqual({ embedded: 1, left: 0 });
  expect(ollama.embedded).toEqual([...TEXTS, "Poems."]);
  ollama.digest = "two";
  expect(await (await open()).update(TEXTS)).toEqual({ embedded: 2, left: 0 });
});

test("counts what is left when its time is up", async () => {
  const embeddings = await (await setUp()).open();
  expect(await embeddings.update(TEXTS, { budgetMs: 0 })).toEqual({ embedded: 0, left: 2 });
});

test("keeps what it had embedded before a failure", async () => {
  const { ollama, open } = await setUp();
  const texts = Array.from({ length: 20 }, (_, index) => `Tea ${index}`);
  const onProgress = (done) => {
    if (done > 0) ollama.answer = { status: 500, body: '{"error": "out of memory"}' };
  };
  await expect((await open()).update(texts, { onProgress })).rejects.toThrow("out of memory");
  ollama.answer = undefined;
  await (await open()).update(texts);
  expect(ollama.embedded).toEqual(texts);
});

test.each([
  [200, '{"embeddings": [[], []]}', "embeddings/bad-model"],
  [200, '{"embeddings": [[1]]}', "embeddings/bad-model"],
  [404, "<html>", "embeddings/ollama-failed"],
])("refuses the answer %i %s", async (status, body, code) => {
  const { ollama, open } = await setUp();
  ollama.answer = { status, body };
  await expect((await open()).update(TEXTS)).rejects.toMatchObject({ code });
});

test("shows no password of a server that fails", async () => {
  const { ollama, open } = await setUp();
  ollama.stop();
  const error = await open({ host: ollama.host.replace("//", "//ann:sesame@") }).catch((e) => e);
  expect(error.code).toBe("embeddings/ollama-failed");
  expect(error.message).not.toContain("sesame");
});

test.each([
  [{}, "embeddings/missing-model"],
  [{ "model.onnx": "junk" }, "embeddings/bad-model"],
])("refuses a folder that holds %j", async (files, code) => {
  const opening = openEmbeddings({ kind: "folder", path: tempFolder(files) });
  await expect(opening).rejects.toMatchObject({ code });
});

test("keeps no download that differs from the pinned one", async () => {
  const hub = createServer((_request, response) => response.end("{}"));
  await once(hub.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void hub.close());
  const home = tempFolder({});
  const env = { HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}` };
  await expect(downloadModel({ home, env })).rejects.toMatchObject({
    code: "download/wrong-digest",
  });
  const entries = readdirSync(home, { recursive: true, withFileTypes: true });
  expect(entries.filter((entry) => entry.isFile())).toEqual([]);
});
