// The protocol's reference servers, used through `sc serve` and compared with using them directly.
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { connect, connectDirectly } from "../../packages/cli/test/support/serve.js";
import { EVERYTHING, FILESYSTEM } from "../../packages/mcp/test/support/servers.js";
import { sc } from "../support/cli.js";
import { tempFolder } from "../support/folders.js";

async function bothWays(kind, words, cwd = tempFolder()) {
  await sc(["mcp", "add", "ref", "--", process.execPath, ...words], { cwd });
  const served = await connect(kind, ["--flat"], { cwd });
  const direct = await connectDirectly(words, cwd);
  const ask = (request) => Promise.all([served.client, direct].map(request));
  return {
    ...served,
    ask,
    use: (name, args = {}) => ask((c) => c.callTool({ name, arguments: args })),
  };
}

async function expectSameAnnotations(ask) {
  const [served, direct] = await ask(async (client) => (await client.listTools()).tools);
  const callable = direct.filter(({ execution }) => execution?.taskSupport !== "required");
  expect(served).toHaveLength(callable.length);
  for (const { name, title, description, annotations = {} } of callable) {
    expect(served.find((tool) => tool.name === name)).toMatchObject({
      title,
      description,
      annotations,
    });
  }
}

test.for(["stdio", "http"])("everything, over %s", async (kind) => {
  const { client, call, ask, use } = await bothWays(kind, [EVERYTHING]);
  await expectSameAnnotations(ask);
  for (const [served, direct] of [
    await use("get-tiny-image"),
    await use("get-structured-content", { location: "Chicago" }),
    await use("get-resource-links", { count: 2 }),
    await use("get-annotated-message", { messageType: "error", includeImage: true }),
    await ask((c) => c.getPrompt({ name: "args-prompt", arguments: { city: "Assam" } })),
  ]) {
    expect(served).toEqual(direct);
  }

  const onprogress = vi.fn();
  const long = { name: "trigger-long-running-operation", arguments: { duration: 0.4, steps: 4 } };
  await client.callTool(long, { onprogress });
  expect(onprogress.mock.calls.slice(0, 3).flat()).toEqual(
    [1, 2, 3].map((progress) => ({ progress, total: 4 })),
  );

  const [resources, own] = await ask(async (c) => (await c.listResources()).resources);
  expect(resources).toEqual(own);
  const [read, expected] = await ask((c) => c.readResource({ uri: own[0].uri }));
  expect(read.contents).toEqual(expected.contents);
  const [templates, ownTemplates] = await ask((c) => c.listResourceTemplates());
  expect(templates.resourceTemplates).toEqual(ownTemplates.resourceTemplates);

  const [{ content }] = await use("get-resource-links", { count: 2 });
  for (const { uri } of content.filter(({ type }) => type === "resource_link")) {
    expect((await client.readResource({ uri })).contents[0].uri).toBe(uri);
    expect((await call("ext_skill", { plugin: "mcp:ref", file: uri })).text).toMatch(
      /^Resource \d/,
    );
  }
  const { text: page } = await call("ext_skill", { plugin: "mcp:ref" });
  const [, instructions] = await ask((c) => c.getInstructions());
  for (const part of [instructions.trim(), own[0].uri, "`args-prompt` (city*, state)"]) {
    expect(page).toContain(part);
  }
});

test("filesystem", async () => {
  const cwd = tempFolder({ "tea.txt": "oolong", "cup.png": Buffer.alloc(100_000, 200) });
  const { ask, use } = await bothWays("stdio", [FILESYSTEM, "."], cwd);
  await expectSameAnnotations(ask);
  const [served, direct] = await use("read_text_file", { path: join(cwd, "tea.txt") });
  expect(served).toEqual(direct);

  const [picture, own] = await use("read_media_file", { path: join(cwd, "cup.png") });
  expect(picture.content.filter(({ type }) => type === "image")).toEqual(own.content);
  expect(JSON.stringify(picture).length).toBeLessThan(own.content[0].data.length + 500);
});
