import { once } from "node:events";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";
import { addServer, mcpSource, readServers, removeServers, serveHttp } from "@sc/mcp";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { addSource, CONTEXT, codesOf, EMPTY, kettle, scripted } from "./support/servers.js";

const ID = 725653563933458433n;
const text = (words) => ({ type: "text", text: words });
const tool = (name, more) => ({ name, inputSchema: { type: "object" }, ...more });
const sourceOf = (replies, more) => addSource(tempFolder(), { ...scripted(replies), ...more });
const pour = async (reply, args = {}, context = {}) =>
  (await sourceOf({ "tools/call": reply })).call("pour", args, { ...CONTEXT, ...context });

test("structured data reaches the model, once", async () => {
  const source = await addSource(tempFolder(), kettle());
  const reply = (content, structuredContent) =>
    source.call("reply", { result: { content, structuredContent } }, CONTEXT);
  const teas = { teas: ["green", "black"] };
  const pretty = JSON.stringify(teas, null, 2);
  expect(await reply([text("Found 2 teas.")], teas)).toEqual({
    ok: true,
    output: 'Found 2 teas.\n{"teas":["green","black"]}',
    structuredContent: teas,
  });
  expect((await reply([text(pretty)], teas)).output).toBe(pretty);
  expect((await reply([text("Hot.")], { content: "Hot." })).output).toBe("Hot.");
  expect((await reply([text("a"), text("b")], { result: ["a", "b"] })).output).toBe("a\nb");
  expect((await reply([text("2")], { cups: 2 })).output).toBe('2\n{"cups":2}');

  const image = { type: "image", mimeType: "image/png", data: "QUJD".repeat(30_000) };
  for (const structured of [
    { content: [image] },
    { width: 3, png: `data:;base64,${image.data}` },
  ]) {
    const result = await reply([image], structured);
    expect(JSON.stringify(result).split(image.data)).toHaveLength(2);
    expect(result.content[0]).toEqual(image);
    expect(result.truncated).toBeUndefined();
    expect(result.output.includes('"width":3')).toBe("width" in structured);
  }
});

describe("progress", () => {
  test("is passed on, and keeps a call alive past its timeout", async () => {
    const source = await sourceOf({ "tools/call": { content: [text("done")] } });
    await source.call("pour", {}, CONTEXT);
    const onProgress = vi.fn();
    const context = { ...CONTEXT, timeoutMs: 1500, onProgress };
    expect((await source.call("pour", { reports: 20, pauseMs: 100 }, context)).output).toBe("done");
    expect(onProgress).toHaveBeenCalledTimes(20);
    expect(onProgress).toHaveBeenLastCalledWith({ progress: 20, message: "hot" });
  });

  test("does not keep it alive for ever", async () => {
    const { error } = await pour({}, { reports: 1e9, pauseMs: 10 }, { timeoutMs: 200 });
    expect(error.code).toBe("call/timeout");
  });
});

test.for([
  ["leads on", { tools: [tool("b")] }, ["a", "b"]],
  ["starts again", { tools: [tool("a")], nextCursor: "" }, ["a"]],
  ["is refused", '"error":{"code":-32602,"message":"Bad cursor"}', ["a"]],
])("an empty cursor that %s", async ([, next, names]) => {
  const first = { tools: [tool("a")], nextCursor: "" };
  const update = await addServer(
    EMPTY,
    "pot",
    scripted({ "tools/list": first, "tools/list ": next }),
  );
  expect(update.changes[0].added).toEqual(names);
  expect(update.diagnostics).toEqual([]);
});

test("annotations are kept, and tools that a model can't call are left out", async () => {
  const tools = [
    tool("smash", { title: "Smash", annotations: { destructiveHint: true, readOnlyHint: "no" } }),
    tool("either", { execution: { taskSupport: "optional" } }),
    tool("task", { execution: { taskSupport: "required" } }),
    tool("widget", { _meta: { ui: { visibility: ["app"] } } }),
  ];
  const update = await addServer(EMPTY, "pot", scripted({ "tools/list": { tools } }));
  expect(update.state.lock.pot.tools.map(({ name, annotations }) => [name, annotations])).toEqual([
    ["either", undefined],
    ["smash", { title: "Smash", destructiveHint: true }],
  ]);
  expect(codesOf(update)).toEqual(["mcp/tool-not-offered", "mcp/tool-not-offered"]);
});

describe.for(["stdio", "application/json", "text/event-stream"])("a reply over %s", (kind) => {
  const HELLO =
    '"result":{"protocolVersion":"2025-11-25","capabilities":{"tools":true,"x":null},"serverInfo":{"name":"pot"},"instructions":null},"error":null';
  const REPLIES = {
    nulls: '"result":{"content":[{"type":"text","text":"hot"}],"_meta":null},"error":null,"ms":3',
    data: `"result":null,"error":{"code":-32602,"message":"No cup","data":{"cup":${ID}}}`,
    words: '"error":"No water"',
    empty: '"result":null',
    long: `"result":{"content":[{"type":"text","text":$REQUEST}],"structuredContent":{"id":-${ID}}}`,
  };

  async function overHttp(replies) {
    const server = createServer(async (request, response) => {
      const body = await readText(request);
      const { id, method, params } = JSON.parse(body || "{}");
      if (id === undefined) return void response.writeHead(body ? 202 : 405).end();
      const reply = replies[`${method} ${params?.name}`] ?? replies[method];
      const json = `{"jsonrpc":"2.0","id":${id},${reply.replace("$REQUEST", JSON.stringify(body))}}`;
      response.writeHead(200, { "content-type": kind });
      response.end(kind === "application/json" ? json : `event: message\r\ndata: ${json}\r\n\r\n`);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close().closeAllConnections());
    return { url: `http://127.0.0.1:${server.address().port}/mcp` };
  }

  test("is accepted despite its flaws, or fails at once with the cause", async () => {
    const replies = {
      initialize: HELLO,
      "tools/list": `"result":${JSON.stringify({ tools: Object.keys(REPLIES).map((name) => tool(name)) })}`,
      ...Object.fromEntries(Object.entries(REPLIES).map(([name, r]) => [`tools/call ${name}`, r])),
    };
    const settings = kind === "stdio" ? scripted(replies) : await overHttp(replies);
    const source = await addSource(tempFolder(), settings);
    const call = (name, args = {}) => source.call(name, args, CONTEXT);
    expect(await call("nulls")).toEqual({ ok: true, output: "hot" });
    expect((await call("data")).error.message).toContain(`No cup (data: {"cup":${ID}})`);
    expect((await call("words")).error.message).toContain("No water");
    expect((await call("empty")).error.message).toContain('no object as "result"');

    const long = await call("long", { ids: [ID], text: String(ID) });
    expect(long.output).toContain(`"arguments":{"ids":[${ID}],"text":"${ID}"}`);
    expect(long.output).toContain(`{"id":-${ID}}`);
    expect(long.structuredContent).toEqual({ id: -ID });
  });
});

describe("resources and prompts", () => {
  const capabilities = { tools: {}, resources: {}, prompts: {} };
  const SHOP = {
    initialize: { protocolVersion: "2025-11-25", capabilities, instructions: "One.\n\nTwo." },
    "resources/list": { resources: [{ uri: "tea://menu", name: "menu" }, { name: "no address" }] },
    "prompts/list": { prompts: [{ name: "order", arguments: [{ name: "kind", required: true }] }] },
    "tools/call": { content: [{ type: "resource_link", uri: "tea://bill", name: "bill" }] },
    "resources/read": { contents: [{ uri: "tea://menu", text: "green" }] },
    "resources/read tea://cup": { contents: [{ mimeType: "image/png", blob: "AAAA" }] },
    "prompts/get":
      '"result":{"messages":[{"role":"user","content":{"type":"text","text":$REQUEST}}]}',
  };

  test("are listed from the lock, and read from the server", async () => {
    const source = await sourceOf(SHOP);
    const read = (file) => source.read(file, CONTEXT);
    expect(source.instructions).toBe("One.\n\nTwo.");
    expect(source.documents.resources()).toEqual([{ uri: "tea://menu", name: "menu" }]);
    expect(await read("tea://menu")).toEqual({ ok: true, output: "green" });
    expect((await read("menu")).output).toBe("green");
    expect((await read("resources")).output).toBe("- tea://menu: menu");
    expect((await read("tea://cup")).content).toEqual([
      { type: "image", data: "AAAA", mimeType: "image/png" },
    ]);
    expect((await read("prompt:order?kind=earl+grey")).output).toContain('{"kind":"earl grey"}');
    expect((await read("prompt:order")).error.message).toContain("prompt:order?kind=");
    expect((await read("prompt:ordr")).error.message).toContain('"prompt:order"');
  });

  test("of a server that is limited to some tools are only those that it links to", async () => {
    const source = await sourceOf(SHOP, { enabledTools: ["pour"] });
    expect([...source.documents.resources(), ...source.documents.prompts()]).toEqual([]);
    expect((await source.read("tea://bill", CONTEXT)).error.code).toBe("call/not-offered");
    await source.call("pour", {}, CONTEXT);
    expect((await source.read("tea://bill", CONTEXT)).ok).toBe(true);
  });

  test("that can't be listed cost only themselves", async () => {
    const broken = { ...SHOP, "resources/list": '"error":{"code":1,"message":"Closed"}' };
    const update = await addServer(EMPTY, "pot", scripted(broken));
    expect(codesOf(update)).toEqual(["mcp/list-failed"]);
    expect(update.state.lock.pot).toMatchObject({
      tools: [{ name: "pour" }],
      prompts: [{ name: "order" }],
    });
  });
});

test.for([
  () => addServer(undefined, "pot", {}),
  () => addServer(EMPTY, 3, {}),
  () => readServers({}),
  () => readServers(EMPTY, null),
  () => removeServers(EMPTY, "pot"),
  () => mcpSource("pot", {}, undefined),
  () => serveHttp(undefined, { port: 0 }),
])("a wrong argument gives a coded error: %s", async (call) => {
  await expect(async () => call()).rejects.toMatchObject({ code: "usage/invalid-argument" });
});
