import { ollamaAddress } from "@sc/chat";
import { expect, test, vi } from "vitest";
import { lastContent, startChat } from "./conversation.js";
import { line, mockOllama, refuse } from "./mock-ollama.js";

const failure = (code: string, hint: string) => ({
  code,
  diagnostic: { hint: expect.stringContaining(hint) },
});
const halfway = (then) => (_request, response) =>
  response.write(line({ content: "Half" }), () => then(response));
const page = (status: number) => (_request, response) => response.writeHead(status).end("<html>\n");

test.each([
  ["chat/unknown-model", "ollama pull tiny", refuse(404, "model 'tiny' not found")],
  ["chat/no-tool-support", "ollama show", refuse(400, "tiny:latest does not support tools")],
  ["chat/server-error", "log", refuse(500, "out of memory")],
  ["chat/server-error", "log", halfway((response) => response.end('{"error":"it stopped"}\n'))],
  ["chat/dropped-stream", "Try again", halfway((response) => response.destroy())],
  ["chat/dropped-stream", "Try again", halfway((response) => response.end())],
  ["chat/dropped-stream", "Try again", halfway((response) => response.end('{"message":{"con'))],
  ["chat/dropped-stream", "Try again", (_request, response) => response.destroy()],
  ["chat/unauthorized", "ollama signin", page(401)],
  [
    "chat/unauthorized",
    "https://example.org/connect?key=1",
    (_request, response) =>
      response
        .writeHead(401)
        .end('{"error":"no","signin_url":"https://example.org/connect?key=1"}'),
  ],
  ["chat/not-ollama", "OLLAMA_HOST", page(200)],
  ["chat/not-ollama", "OLLAMA_HOST", page(404)],
  ["chat/empty-reply", "Rephrase", " \n"],
])("%s comes with its remedy, and prints nothing (%#)", async (code, hint, reply) => {
  const printed = ["log", "warn", "error"].map((name) => vi.spyOn(console, name));
  const { ask } = await startChat([reply]);
  await expect(ask("Hello")).rejects.toMatchObject(failure(code, hint));
  expect(printed.flatMap((spy) => spy.mock.calls)).toEqual([]);
});

test("a closed port names the address and how to start the server", async () => {
  const { chat, close, host } = await startChat([]);
  await close();
  await expect(chat.check()).rejects.toMatchObject({
    ...failure("chat/no-server", "ollama serve"),
    message: expect.stringContaining(host),
  });
});

test.each([
  ["chat/unknown-model", refuse(404, "model 'tiny' not found")],
  ["chat/no-tool-support", { capabilities: ["completion"] }],
])("%s is found before any question", async (code, show) => {
  const { chat } = await startChat([], { server: { show } });
  await expect(chat.check()).rejects.toMatchObject({ code });
});

test.each([page(404), refuse(404, "no such route")])("chat alone is enough (%#)", async (show) => {
  const { ask } = await startChat(["Hi."], { server: { show } });
  expect((await ask("Hello")).answer).toBe("Hi.");
});

test("after one empty reply, the model is told what it can call", async () => {
  const { ask, chat, requests } = await startChat(["", "Hi."]);
  expect(await ask("Hello")).toMatchObject({
    answer: "Hi.",
    notices: [{ code: "chat/asked-again" }],
  });
  expect(lastContent(requests[1])).toContain("ext_call");
  expect(chat.transcript).toHaveLength(2);
});

test.each([
  "127.0.0.1:PORT",
  "http://127.0.0.1:PORT/",
  ' "127.0.0.1:PORT" ',
  ":PORT",
  "0.0.0.0:PORT",
])("OLLAMA_HOST=%s is honoured", async (form) => {
  const { host } = await mockOllama(["From the variable."]);
  const env = { OLLAMA_HOST: form.replace("PORT", host.split(":")[1]) };
  const { ask } = await startChat([], { host: undefined, env });
  expect((await ask("Hello")).answer).toBe("From the variable.");
});

test.each(["127.0.0.1:port", "ftp://127.0.0.1:1"])("the host %s is refused", async (host) => {
  const { ask } = await startChat([], { host });
  await expect(ask("Hello")).rejects.toMatchObject(failure("chat/invalid-host", "OLLAMA_HOST"));
});

test.each([
  ["", "http://127.0.0.1:11434/"],
  ["box", "http://box:11434/"],
  ["box:80", "http://box/"],
  ["box:443", "http://box:443/"],
  ["http://box", "http://box/"],
  ["https://box/ollama", "https://box/ollama/"],
  ["box:70000", "http://box:11434/"],
  ["https://box:port", "https://box/"],
  ["::1", "http://[::1]:11434/"],
  ["[::1]", "http://[::1]:11434/"],
  ["[::1]:81", "http://[::1]:81/"],
  ["::", "http://[::1]:11434/"],
  ["'ollama.com'", "https://ollama.com/"],
  ["ollama.com:81", "http://ollama.com:81/"],
  ["https://ann:pw@box", "https://ann:pw@box/"],
])("OLLAMA_HOST=%s means %s", (variable, href) => {
  expect(ollamaAddress(undefined, variable).href).toBe(href);
});

test("OLLAMA_API_KEY is not sent to a server of one's own", async () => {
  const echo = (_request, response) => `Key: ${response.req.headers.authorization}`;
  const { ask } = await startChat([echo], { env: { OLLAMA_API_KEY: "secret" } });
  expect((await ask("Hello")).answer).toBe("Key: undefined");
});

test.each([
  refuse(500, "error parsing tool call: raw='{', err=unexpected end of JSON input"),
  halfway((response) => response.end('{"error":"XML syntax error on line 2"}\n')),
])("a call that Ollama can't parse is asked for twice more (%#)", async (unparsed) => {
  const mended = await startChat([unparsed, unparsed, "Hi."]);
  expect((await mended.ask("Hello")).answer).toBe("Hi.");
  expect(lastContent(mended.requests[2])).toContain("valid JSON");

  const { ask, requests } = await startChat([unparsed]);
  await expect(ask("Hello")).rejects.toMatchObject(failure("chat/malformed-call", "Rephrase"));
  expect(requests).toHaveLength(3);
});

test.each([refuse(503, "server busy"), page(503)])(
  "a busy server is waited for (%#)",
  async (busy) => {
    const { ask } = await startChat([busy, "Hi."]);
    expect(await ask("Hello")).toMatchObject({
      answer: "Hi.",
      notices: [{ code: "chat/waiting" }],
    });
  },
);

test("an abort ends the wait for a busy server", async () => {
  const busy = (_request, response) => response.writeHead(503, { "retry-after": "20" }).end();
  const { ask } = await startChat([busy]);
  const stop = new AbortController();
  const onEvent = ({ diagnostic }) => stop.abort(new Error(diagnostic.message));
  await expect(ask("Hello", { signal: stop.signal, onEvent })).rejects.toThrow("in 20 s");
});
