import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { sc } from "../../../test/support/cli.js";
import { tempFolder } from "../../../test/support/folders.js";
import { listen, recipeSkill } from "./http-support.js";
import { shellBlock } from "./support.js";

const KEY = "leaf-0123456789";
const env = { TEA_KEY: KEY };
const recipe = (line, declared = ["TEA_KEY"]) => recipeSkill(shellBlock(line), { declared });
const grant = (changes) => ({ network: [], read: [], write: [], protect: [], ...changes });
const redirectTo =
  (location, status = 302) =>
  (request, response) =>
    request.url.startsWith("/end")
      ? response.end("end")
      : response.writeHead(status, { location }).end();

async function replyOf(answer, options) {
  const server = await listen(answer);
  return (await recipe(`curl ${server.url}/teas`, [])).send({}, options);
}

test("the CLI shows a request with its key masked, and sends it", async () => {
  const server = await listen();
  const { folder } = await recipe(`curl "${server.url}/teas?kind=green" -u "$TEA_KEY:"`);
  const call = (...flags) =>
    sc(["call", "tea", "get_teas", "--args", '{"kind":"red"}', "--dir", folder, ...flags], {
      cwd: folder,
      env,
    });
  expect((await call("--dry-run", "--json")).json.request).toEqual({
    method: "GET",
    url: `${server.url}/teas?kind=red`,
    headers: { Authorization: "Basic ***" },
  });
  expect(server.received).toEqual([]);
  expect(await call()).toMatchObject({ code: 0, stdout: expect.stringContaining("ok") });
  expect(server.received[0].headers.authorization).toBe(`Basic ${btoa(`${KEY}:`)}`);
});

describe("variables", () => {
  test.each([
    ["one that is not set", "TEA_KEY", ["TEA_KEY"], {}, "env set tea TEA_KEY"],
    ["one that is not declared", "TEA_KEY", [], env, "--env TEA_KEY"],
    ["sc's own", "SC_SERVE_TOKEN", ["SC_SERVE_TOKEN"], { SC_SERVE_TOKEN: KEY }, "never"],
  ])("nothing is sent for %s", async (_, name, declared, env, advice) => {
    const server = await listen();
    const tea = await recipe(`curl ${server.url}/teas -H "X-Key: $${name}"`, declared);
    expect((await tea.send({}, { env })).error).toEqual({
      code: "scripts/missing-requirement",
      message: expect.stringContaining(advice),
    });
    expect(server.received).toEqual([]);
  });

  test("a stored key needs no declaration, and the address may be a variable", async () => {
    const server = await listen();
    const tea = await recipe('curl "$TEA_URL/teas?key=$TEA_KEY"', []);
    await tea.send({}, { keys: { TEA_KEY: "a&b", TEA_URL: `${server.url}/v1/` } });
    expect(server.received).toMatchObject([{ url: "/v1/teas?key=a%26b" }]);
  });

  test("the path of a webhook is a secret", async () => {
    const tea = await recipe('curl -X POST "$TEA_WEBHOOK_URL"', ["TEA_WEBHOOK_URL"]);
    const shown = tea.show({}, { env: { TEA_WEBHOOK_URL: `https://tea.test/hooks/${KEY}` } });
    expect(shown.url).toBe("https://tea.test/***");
  });
});

describe("replies", () => {
  test("an error status is a failure with its body", async () => {
    expect(await replyOf((_, response) => response.writeHead(418).end("no coffee"))).toEqual({
      ok: false,
      output: "no coffee",
      error: { code: "request/error-status", message: "The server answered 418 I'm a Teapot." },
    });
  });

  test("an endless or compressed one is cut", async () => {
    const endless = (_, response) => response.write("é".repeat(5000));
    const packed = (_, response) =>
      response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("é".repeat(1e6)));
    for (const answer of [endless, packed]) {
      expect(await replyOf(answer)).toEqual({ ok: true, output: "é".repeat(500), truncated: true });
    }
  });

  test("a binary one is a file", async () => {
    const bytes = Buffer.from([0x25, 0, 0xff, 0xfe]);
    const answer = (_, response) =>
      response.writeHead(200, { "content-type": "application/pdf" }).end(bytes);
    const { files, output } = await replyOf(answer, { env: { TMPDIR: tempFolder({}) } });
    expect(files).toEqual([{ path: expect.stringMatching(/\.pdf$/), mimeType: "application/pdf" }]);
    expect(output).toContain(files[0].path);
    expect(readFileSync(files[0].path)).toEqual(bytes);
  });

  test("a silent server meets the deadline, and a call can be cancelled", async () => {
    const late = await replyOf(() => {}, { limits: { timeoutMs: 50 } });
    expect(late.error.code).toBe("call/timeout");
    const stop = new AbortController();
    const cancelled = await replyOf(() => stop.abort(), { limits: { signal: stop.signal } });
    expect(cancelled.error.code).toBe("call/cancelled");
  });

  test("a broken connection is a failure that shows no key", async () => {
    const server = await listen((request) => request.socket.destroy());
    const result = await (await recipe(`curl ${server.url}/$TEA_KEY/teas`)).send({}, { env });
    expect(result.error.code).toBe("request/failed");
    expect(JSON.stringify(result)).not.toContain(KEY);
  });
});

describe("redirects", () => {
  const example = (url) =>
    `curl ${url}/teas -H "X-Leaf: $TEA_KEY" -H "Accept: text/tea" -u "ann:$TEA_KEY"`;

  test("a key follows one within its site, and not to another", async () => {
    const other = await listen();
    const [own, leaving] = [
      await listen(redirectTo("/end")),
      await listen(redirectTo(`${other.url}/end`)),
    ];
    await (await recipe(example(own.url))).send({}, { env });
    await (await recipe(example(leaving.url))).send({}, { env });
    expect(own.received[1].headers["x-leaf"]).toBe(KEY);
    expect(other.received[0].headers.accept).toBe("text/tea");
    expect(Object.keys(other.received[0].headers)).not.toEqual(
      expect.arrayContaining([expect.stringMatching(/leaf|auth/)]),
    );
  });

  test.each([
    ["the key is in the body", (url) => redirectTo(url, 307), "-d key=$TEA_KEY", {}],
    [
      "the key is in the new address",
      (url) => redirectTo(`${url}/?key=${KEY}`),
      "-G -d key=$TEA_KEY",
      {},
    ],
    ["the tool is `request`", redirectTo, "", { name: "request" }],
  ])("none to another site is followed where %s", async (_, answer, options, call) => {
    const other = await listen();
    const server = await listen(answer(other.url));
    const tea = await recipe(`curl ${server.url}/teas ${options}`);
    const { error } = await tea.send({ method: "GET", path: "/teas" }, { env, ...call });
    expect(error.code).toBe("request/redirect-refused");
    expect(other.received).toEqual([]);
  });

  test("a loop ends", async () => {
    expect((await replyOf(redirectTo("/again"))).error.code).toBe("request/redirect-refused");
  });
});

describe("a grant", () => {
  test("holds for the request and for its redirect", async () => {
    const other = await listen();
    const server = await listen(redirectTo(other.url));
    const tea = await recipe(`curl ${server.url}/teas`, []);
    const send = (network) => tea.send({}, { confinement: grant({ network }) });
    expect((await send([])).error.message).toContain(`--network ${server.host}`);
    expect(server.received).toEqual([]);
    expect((await send([server.host])).error.code).toBe("request/not-granted");
    expect(other.received).toEqual([]);
    expect(await send([server.host, other.host])).toEqual({ ok: true, output: "ok" });
  });

  test("holds for an upload, also through a link", async () => {
    const server = await listen();
    const tea = await recipe(`curl ${server.url}/leaves -F photo=@leaf.png`, []);
    const outside = join(tempFolder({ "diary.txt": "private" }), "diary.txt");
    symlinkSync(outside, join(tea.folder, "link.txt"));
    const send = (photo, read = []) =>
      tea.send({ photo }, { confinement: grant({ network: [server.host], read }) });
    expect((await send(outside)).error.code).toBe("request/not-granted");
    expect((await send("tea/link.txt")).error.code).toBe("request/not-granted");
    expect(server.received).toEqual([]);
    await send(outside, [outside]);
    expect(server.received[0].body).toContain("private");
  });
});

test("a file of keys, a folder or a missing file is not uploaded", async () => {
  const server = await listen();
  const tea = await recipe(`curl -T notes.txt ${server.url}/notes`, []);
  const folder = tempFolder({ ".env": "A=1" });
  for (const file of [join(folder, ".env"), folder, "absent"]) {
    expect((await tea.send({ file })).error.code).toBe("request/invalid-file");
  }
  expect(server.received).toEqual([]);
});

test("the user's proxy is used, except for the hosts in NO_PROXY", async () => {
  const [proxy, server] = [await listen(), await listen()];
  const tea = await recipe(`curl ${server.url}/teas`, []);
  const HTTP_PROXY = `http://ann:pw@${proxy.host}`;
  await tea.send({}, { env: { HTTP_PROXY } });
  await tea.send({}, { env: { HTTP_PROXY, NO_PROXY: "tea.test, 127.0.0.1" } });
  expect(proxy.received).toMatchObject([
    { url: `${server.url}/teas`, headers: { "proxy-authorization": `Basic ${btoa("ann:pw")}` } },
  ]);
  expect(server.received).toHaveLength(1);
});
