import { Chat } from "@sc/chat";
import { describe, expect, test, vi } from "vitest";
import { skillFile } from "../../../test/support/folders.js";
import { lastContent, startChat, tool, typedNames } from "./conversation.js";
import { call, line } from "./mock-ollama.js";

const CUPS = { cups: { type: "integer", maximum: 6 } };
const brew = (handler = ({ cups }) => `${cups} cups`) => tool("brew", "Brews tea.", handler, CUPS);

describe("a turn", () => {
  test("calls a tool, hands back its result and streams the answer", async () => {
    const asked = { id: "call_1", ...call("brew", { cups: 2 }) };
    const { ask, chat, requests } = await startChat([[asked], "Tea is ready."], {
      tools: [brew()],
    });
    const { events } = await ask("Brew tea");

    expect(events).toMatchObject([
      { type: "call", name: "brew", args: { cups: 2 } },
      { type: "result", name: "brew", result: { ok: true, output: "2 cups" } },
      { type: "text", text: "Tea " },
      { type: "text", text: "is " },
      { type: "text", text: "ready." },
      { type: "answer", text: "Tea is ready." },
    ]);
    expect(chat.transcript).toEqual([
      { role: "user", content: "Brew tea" },
      { role: "assistant", content: "", tool_calls: [asked] },
      { role: "tool", tool_name: "brew", tool_call_id: "call_1", content: "2 cups" },
      { role: "assistant", content: "Tea is ready." },
    ]);
    expect(requests[1].messages.slice(1)).toEqual(chat.transcript.slice(0, 3));
    expect(requests[0]).toMatchObject({ truncate: false, shift: false });
  });

  test("sends a validation error back, and runs only the corrected call", async () => {
    const handler = vi.fn(() => "poured");
    const replies = [[call("brew", { cups: 9 })], [call("brew", '{"cups": "6"}')], "Done."];
    const { ask, requests } = await startChat(replies, { tools: [brew(handler)] });
    await ask("Brew tea");
    expect(lastContent(requests[1])).toMatch(/call\/invalid-arguments.*cups/s);
    expect(handler.mock.calls.map(([args]) => args)).toEqual([{ cups: 6 }]);
    expect(requests[2].messages.at(-2).tool_calls[0].function.arguments).toEqual({ cups: "6" });
  });

  test("answers each of several calls, an unknown one too", async () => {
    const viaGateway = call("ext_call", { plugin: "manual", tool: "brew", args: { cups: 1 } });
    const { ask } = await startChat([[call("stew"), viaGateway], "Done."], { tools: [brew()] });
    expect((await ask("Hello")).results).toMatchObject([
      { error: { code: "call/unknown-tool" } },
      { output: "1 cups" },
    ]);
  });

  test("stops at the step limit, without a call whose result nobody would read", async () => {
    const handler = vi.fn(() => "poured");
    const options = { tools: [brew(handler)], maxSteps: 3 };
    const { ask, requests } = await startChat([[call("brew", { cups: 1 })]], options);
    await expect(ask("Brew tea")).rejects.toMatchObject({ code: "chat/step-limit" });
    expect([requests.length, handler.mock.calls.length]).toEqual([3, 2]);
  });

  test("keeps the Modelfile's system message, and reasoning out of the answer", async () => {
    const think = (_request, response) => response.write(line({ thinking: "Hmm" })) && "Arr.";
    const server = { show: { system: "You are a pirate." } };
    const { ask, requests } = await startChat([think], { server });
    const { events, answer } = await ask("Hello");
    expect([events[0], answer]).toEqual([{ type: "thinking", text: "Hmm" }, "Arr."]);
    expect(requests[0].messages[0].content).toMatch(/^You are a pirate\.\n.*ext_search/s);
  });

  test("is one at a time", async () => {
    const { ask } = await startChat(["Hi."]);
    const first = ask("One");
    await expect(ask("Two")).rejects.toMatchObject({ code: "chat/busy" });
    expect((await first).answer).toBe("Hi.");
  });

  test.each([{ numCtx: 0 }, { maxSteps: 1.5 }, { numCtx: Number.NaN }])("refuses %o", (option) => {
    expect(() => new Chat(option)).toThrow(
      expect.objectContaining({ code: "chat/invalid-option" }),
    );
  });

  test.each([undefined, null, 7, {}, { model: "tiny" }, { model: "tiny", gateway: {} }])(
    "refuses the options %o",
    (options) => {
      expect(() => new Chat(options)).toThrow(
        expect.objectContaining({ code: "usage/invalid-argument" }),
      );
    },
  );

  test("refuses a question that is not text", async () => {
    const { ask } = await startChat(["Hi."]);
    await expect(ask(7)).rejects.toMatchObject({ code: "usage/invalid-argument" });
  });
});

describe("stopping", () => {
  test("an abort closes a request that has had no reply yet", async () => {
    const stop = new AbortController();
    const closed = vi.fn();
    const silent = (_request, response) => {
      response.on("close", closed);
      stop.abort(new Error("enough"));
    };
    const { ask } = await startChat([silent, "Hi."]);
    await expect(ask("One", { signal: stop.signal })).rejects.toThrow("enough");
    await vi.waitFor(() => expect(closed).toHaveBeenCalled(), 10_000);
    expect((await ask("Two")).answer).toBe("Hi.");
  });

  test("leaving the loop closes the stream, and keeps what was said", async () => {
    const closed = vi.fn();
    const endless = (_request, response) =>
      response.on("close", closed).write(line({ content: "A" }));
    const { chat } = await startChat([endless]);
    for await (const _event of chat.ask("One")) break;
    await vi.waitFor(() => expect(closed).toHaveBeenCalled(), 10_000);
    expect(chat.transcript.map(({ content }) => content)).toEqual(["One", "A"]);
  });

  test("an abort skips the remaining calls, and leaves each with a result", async () => {
    const stop = new AbortController();
    const handler = vi.fn(() => "poured");
    const twice = [call("brew", { cups: 1 }), call("brew", { cups: 2 })];
    const { ask, requests } = await startChat([twice, "Hi."], { tools: [brew(handler)] });
    const onEvent = ({ type }) => type === "result" && stop.abort();
    await expect(ask("Brew tea", { signal: stop.signal, onEvent })).rejects.toThrow(/abort/);
    await ask("Well?");
    expect(handler).toHaveBeenCalledOnce();
    const roles = requests[1].messages.map(({ role }) => role);
    expect(roles).toEqual(["system", "user", "assistant", "tool", "tool", "user"]);
  });
});

describe("typed tools", () => {
  const ferry = tool("sailings", "Lists ferry departures.");
  const many = (name: (index: number) => string, description: string) =>
    Array.from({ length: 20 }, (_, index) => tool(name(index + 10), description));

  test("are the few that match, beside the gateway", async () => {
    const tools = [ferry, ...many((index) => `pot${index}`, "Brews tea.")];
    const { ask, requests } = await startChat(["Hi."], { tools });
    await ask("Some tea, please");
    await ask("When is the ferry?");
    expect(requests[0].tools).toHaveLength(8);
    expect(typedNames(requests[0])).toEqual(Array(5).fill(expect.stringMatching(/^pot/)));
    expect(typedNames(requests[1])).toEqual(["sailings"]);
  });

  test("say so if they take nothing, and the instructions name the plugins", async () => {
    const closed = { ...ferry, parameters: { type: "object", additionalProperties: false } };
    const { ask, requests } = await startChat(["Hi."], { tools: [closed, brew()] });
    await ask("Tea on the ferry");
    const told = requests[0].tools.filter((tool) => tool.function.description.endsWith("{}."));
    expect(told.map((tool) => tool.function.name)).toEqual(["sailings"]);
    expect(requests[0].messages[0].content).toContain("Plugins: manual.");
  });

  test("follow the model's search, and stay for a follow-up once used", async () => {
    const replies = [[call("ext_search", { query: "ferry" })], [call("sailings")], "At noon."];
    const { ask, requests } = await startChat(replies, { tools: [ferry, brew()] });
    await ask("Boat?");
    await ask("Again");
    expect(requests.map(typedNames)).toEqual([[], ["sailings"], ["sailings"], ["sailings"]]);
  });

  test("never have a name that Ollama would find inside a call to another tool", async () => {
    const tools = [
      tool("scrub", "Cleans the pot."),
      tool("scrub_dry_run", "Only pretends."),
      tool("call", "Cleans the pot."),
      tool("rinse", "Cleans the pot."),
      ...many((index) => `rinse_${index}`, "Unrelated."),
    ];
    const { ask, requests } = await startChat(["Hi."], { tools });
    await ask("Cleans pot");
    expect(typedNames(requests[0])).toEqual(["scrub", "scrub_dry_run"]);
  });
});

test.each([
  ["Brew some oolong", "Oolong needs programme 4."],
  ["Brew with milk", "milk takes 5 minutes."],
  ["Brew for Odile", "Guest: Odile, Cup: C-7."],
  ["Brew 绿茶", "绿茶用三号程序。"],
  ["Brew with the sieve", undefined],
])("for %j, the model is shown what the page says: %s", async (question, notes) => {
  const body = [
    "- Oolong needs programme 4. Mint needs programme 2.",
    "Water takes 3 minutes, milk takes\n5 minutes and rum takes 1.",
    "绿茶用三号程序。",
    "| Guest | Cup |\n|---|---|\n| Odile | C-7 |\n| Wren | C-9 |",
    "```sh\nsieve --fine\n```",
  ].join("\n\n");
  const parameters = { type: "object", properties: CUPS };
  const tools = [{ name: "brew", description: "Brews.", parameters, run: ["true"] }];
  const files = { "tea/SKILL.md": skillFile("tea", { body }), "tea/_meta.json": { tools } };
  const { ask, chat, requests } = await startChat(["Hi."], { files });
  await ask(question);
  const sent = requests[0].messages.slice(1).map(({ content }) => content);
  expect(sent).toEqual([notes ? `${question}\n\n(From the skill's page: ${notes})` : question]);
  expect(chat.transcript).toHaveLength(2);
});

test("all of the best skill's tools are offered, one with a common name under an alias", async () => {
  const declare = (name: string) => ({ name, description: "Runs.", run: ["echo", name] });
  const files = {
    "ferry/SKILL.md": skillFile("ferry"),
    "ferry/_meta.json": { tools: [declare("timetable"), declare("book")] },
  };
  const tools = Array.from({ length: 5 }, (_, index) => tool(`book_${index}`, "Unrelated."));
  const options = { files, tools, consent: { allow: ["*"] } };
  const { ask, requests } = await startChat([[call("ferry__book")], "Done."], options);
  expect((await ask("The timetable")).results).toMatchObject([{ output: "book\n" }]);
  expect(typedNames(requests[0])).toEqual(["timetable", "ferry__book"]);
});
