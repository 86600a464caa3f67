import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { skillFile } from "../../../test/support/folders.js";
import { lastContent, startChat, tool, typedNames } from "./conversation.js";
import { call, line } from "./mock-ollama.js";

const NOTE = /\n\[Shortened: .* ext_skill with (\{.*\})\]$/;
const lines = (count: number, text = "steep the leaves 茶 🍵") =>
  Array.from({ length: count }, (_, index) => `${index}. ${text}`).join("\n");

/** A model that follows each note to the end of a text, and gathers what it reads. */
function reader() {
  const parts: string[] = [];
  function readOn(request) {
    const content = lastContent(request);
    const next = NOTE.exec(content)?.[1];
    parts.push(content.replace(NOTE, ""));
    return next ? [call("ext_skill", JSON.parse(next))] : "Read it all.";
  }
  return { parts, readOn };
}

describe.each([4, 1])("with a tokenizer of %i bytes a token", (bytesPerToken) => {
  const options = { server: { bytesPerToken }, maxSteps: 200 };

  test.each([undefined, "notes.md"])("a long page or file (%s) is read in parts", async (file) => {
    const body = lines(900);
    const files = { "tea/SKILL.md": skillFile("tea", { body }), "tea/notes.md": body };
    const { parts, readOn } = reader();
    const replies = [[call("ext_skill", { plugin: "skill:tea", file })], readOn];
    const { ask, requests } = await startChat(replies, { files, ...options });
    const { results, notices } = await ask("How is it made?");

    expect(parts.length).toBeGreaterThan(2);
    expect(parts.join("")).toBe(results[0].output);
    expect(parts.join("")).toContain(body);
    expect(notices[0]).toMatchObject({ code: "chat/shortened" });
    for (const { messages } of requests) {
      expect(messages).toContainEqual({ role: "user", content: "How is it made?" });
    }
  });

  test("a long result is read in parts without running its tool again", async () => {
    const output = "🍵".repeat(5000);
    let runs = 0;
    const tools = [tool("log", "Shows the log.", () => ++runs && output)];
    const { parts, readOn } = reader();
    const { ask, chat } = await startChat([[call("log")], readOn], { tools, ...options });
    await ask("Show the log");
    expect([parts.join(""), runs]).toEqual([output, 1]);
    expect(parts.every((part) => part.isWellFormed())).toBe(true);
    expect(chat.transcript[2].content).toBe(output);
  });

  test("a turn of many steps keeps its question and answer for the next", async () => {
    const tools = [tool("log", "Shows the log.", () => lines(100))];
    const replies = [...Array(40).fill([call("log")]), "It is long."];
    const { ask, requests } = await startChat(replies, { tools, ...options });
    await ask("Read it all");
    await ask("And?");
    const contents = requests.at(-1).messages.map(({ content }) => content);
    expect([contents[1], ...contents.slice(-2)]).toEqual(["Read it all", "It is long.", "And?"]);
    expect(contents.length).toBeLessThan(80);
  });

  test("a long conversation loses its oldest turns, and says so", async () => {
    const { ask, requests } = await startChat([lines(12, "a short answer")], options);
    const notices = [];
    for (let turn = 0; turn < 50; turn++) notices.push(...(await ask(`Q${turn}`)).notices);
    const asked = requests.at(-1).messages.filter(({ role }) => role === "user");
    expect(asked.length).toBeLessThan(50);
    expect(asked.slice(-2).map(({ content }) => content)).toEqual(["Q48", "Q49"]);
    expect(notices.at(-1)).toMatchObject({ code: "chat/shortened" });
  });

  test("a question that can't fit is refused, and the conversation goes on", async () => {
    const { ask, requests } = await startChat(["Hi."], options);
    await expect(ask("word ".repeat(bytesPerToken * 900))).rejects.toMatchObject({
      code: "chat/prompt-too-long",
      diagnostic: { hint: expect.stringContaining("--num-ctx") },
    });
    await ask("Hello");
    expect(requests.map(({ messages }) => messages.length)).toEqual([2]);
  });
});

test("a refused prompt is shrunk, and the count that comes back prevents the next refusal", async () => {
  const tools = Array.from({ length: 5 }, (_, index) => tool(`pot${index}`, lines(50, "tea")));
  const { ask, refused } = await startChat(["Hi."], { tools, server: { bytesPerToken: 1 } });
  expect((await ask("tea")).notices).toMatchObject([{ code: "chat/shortened" }]);
  const before = refused.length;
  await ask("tea");
  expect(before).toBeGreaterThan(0);
  expect(refused).toHaveLength(before);
});

test("a tool too large to offer is left to the gateway, until the context is raised", async () => {
  const tools = [tool("pot", lines(600, "brews tea")), tool("cup", "Brews tea.")];
  const small = await startChat(["Hi."], { tools });
  const large = await startChat(["Hi."], { tools, numCtx: 32_768 });
  expect((await small.ask("brews tea")).notices[0].message).toContain("pot");
  expect((await large.ask("brews tea")).notices).toEqual([]);
  expect(typedNames(small.requests[0])).toEqual(["cup"]);
  expect(typedNames(large.requests[0]).sort()).toEqual(["cup", "pot"]);
});

test("the best match alone may take more than the typed tools' share", async () => {
  const { ask, requests } = await startChat(["Hi."], { tools: [tool("pot", "tea ".repeat(1000))] });
  await ask("tea");
  expect(typedNames(requests[0])).toEqual(["pot"]);
});

test.each([
  [{ parameters: "top_k 4\nnum_ctx   8192" }, undefined, 8192, []],
  [{ parameters: "num_ctx 8192" }, 5000, 5000, []],
  [
    { model_info: { "general.architecture": "llama", "llama.context_length": 2048 } },
    9000,
    2048,
    [{ code: "chat/context-lowered" }],
  ],
])("the context of %j with numCtx %s is %i", async (show, numCtx, size, notices) => {
  const { ask, requests } = await startChat(["Hi."], { server: { show }, numCtx });
  expect((await ask("Hello")).notices).toMatchObject(notices);
  expect(requests[0].options.num_ctx).toBe(size);
});

test("an answer that fills the window is marked as unfinished", async () => {
  const cut = (_request, response) =>
    response.end(line({ content: "Once upon" }, { done: true, done_reason: "length" }));
  const { ask } = await startChat([cut]);
  expect(await ask("A story")).toMatchObject({
    answer: "Once upon",
    notices: [{ code: "chat/answer-cut" }],
  });
});

test.each([-1, 1.5, "next", 1e9])("the offset %s goes back as an error", async (offset) => {
  const files = { "tea/SKILL.md": skillFile("tea") };
  const replies = [[call("ext_skill", { plugin: "skill:tea", offset })], "Oh."];
  const { ask } = await startChat(replies, { files });
  expect((await ask("Read")).results).toMatchObject([{ error: { code: "chat/invalid-offset" } }]);
});

test("whatever the sizes, every prompt has the question, and a result for each call", async () => {
  const step = fc.array(fc.integer({ min: 1, max: 3000 }), { minLength: 1, maxLength: 3 });
  const turns = fc.array(fc.array(step, { maxLength: 4 }), { minLength: 1, maxLength: 3 });
  const tools = [tool("log", "Logs.", ({ count }) => lines(count), { count: { type: "integer" } })];
  const property = fc.asyncProperty(turns, fc.constantFrom(1.5, 4), async (plan, bytesPerToken) => {
    const replies = plan.flatMap((steps) => [
      ...steps.map((counts) => counts.map((count) => call("log", { count }))),
      "Done.",
    ]);
    const { ask, requests } = await startChat(replies, { tools, server: { bytesPerToken } });
    for (const index of plan.keys()) {
      const before = requests.length;
      expect((await ask(`Log ${index}`)).answer).toBe("Done.");
      for (const { messages } of requests.slice(before)) {
        expect(messages.findLast(({ role }) => role === "user").content).toBe(`Log ${index}`);
      }
    }
    for (const { messages } of requests) {
      const calls = messages.flatMap(({ tool_calls = [] }) => tool_calls);
      expect(messages.filter(({ role }) => role === "tool")).toHaveLength(calls.length);
      expect(messages[1].role).toBe("user");
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 20 });
});

test.each([
  [{ window: 32_768 }, true],
  [{ window: 4096 }, false],
  [{ window: 32_768, hasPs: false }, false],
])("with the server %j, a long result is sent whole: %s", async (server, isWhole) => {
  const output = "Steep the leaves. ".repeat(2000);
  const tools = [tool("brew", "Brews tea.", () => output)];
  const { ask, requests, refused } = await startChat([[call("brew")], "Done."], { tools, server });
  await ask("Brew tea");
  expect(lastContent(requests[1]) === output).toBe(isWhole);
  expect([refused, requests.map(({ options }) => options)]).toEqual([[], [{}, {}]]);
});

test.each([true, false])("a long question fits a large server (hasPs: %s)", async (hasPs) => {
  const { ask } = await startChat(["Hi."], { server: { window: 32_768, hasPs } });
  expect((await ask("Tea, please. ".repeat(3000))).answer).toBe("Hi.");
});

test("a server with a small window is fitted after one refusal", async () => {
  const tools = [tool("brew", "Brews tea.", () => "Steep. ".repeat(800))];
  const server = { window: 1800 };
  const { ask, refused } = await startChat([[call("brew")], "Done."], { tools, server });
  expect((await ask("Brew tea")).notices[0].message).toContain("1800 tokens");
  expect(refused).toHaveLength(1);
});
