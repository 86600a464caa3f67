import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { isolatedEnv, SC, sc } from "../support/cli.js";
import { skillFile, tempFolder } from "../support/folders.js";
import { installBubblewrap } from "./confinement/bubblewrap.js";
import { startOllama } from "./ollama/server.js";

const ANSWER = "The tea is ready.";
const BREW = `import { writeFileSync } from "node:fs";
writeFileSync("brewed", process.argv.slice(2).join(" "));
console.log("Poured.");
`;
const TEA = {
  "skills/tea/SKILL.md": skillFile("tea", { body: "Steep the leaves.\n".repeat(2000) }),
  "skills/tea/brew.mjs": BREW,
  "skills/tea/_meta.json": {
    tools: [
      {
        name: "brew",
        description: "Brews tea.",
        parameters: { type: "object", properties: { cups: { type: "integer" } } },
        run: ["node", "{baseDir}/brew.mjs"],
      },
    ],
  },
};

let ollama: Awaited<ReturnType<typeof startOllama>>;

beforeAll(async () => {
  ollama = await startOllama();
  const calls = {
    typed: { name: "brew", arguments: { cups: 2 } },
    gateway: {
      name: "ext_call",
      arguments: { plugin: "skill:tea", tool: "brew", args: { cups: 2 } },
    },
    reader: { name: "ext_skill", arguments: { plugin: "skill:tea" } },
    exact: { name: "brew", arguments: { cups: 1234567890123456789n } },
    stray: { name: "unheard_of", arguments: {} },
  };
  for (const [model, call] of Object.entries(calls)) {
    await ollama.createModel(model, { call, answer: ANSWER });
  }
  await ollama.createModel("plain", { call: calls.typed, answer: ANSWER }, "{{ .Prompt }}");
});

afterAll(() => ollama?.stop());

describe("sc chat", () => {
  async function chat(model: string, ...args: string[]) {
    const cwd = tempFolder(TEA);
    const env = { OLLAMA_HOST: ollama.host };
    const result = await sc(["chat", "--model", model, ...args], { cwd, env });
    expect(ollama.log()).not.toContain("truncating input");
    return Object.assign(result, { cwd });
  }

  test.each(["typed", "gateway"])(
    "a %s call runs a script and ends in an answer",
    async (model) => {
      const { code, stdout, cwd } = await chat(model, "--allow", "skill:tea", "Brew some tea");
      expect([code, stdout]).toEqual([0, `${ANSWER}\n`]);
      expect(readFileSync(join(cwd, "brewed"), "utf8")).toBe("--cups=2");
    },
  );

  test("with no terminal and no --allow, the model is refused and still answers", async () => {
    const { json } = await chat("typed", "--json", "Brew some tea");
    expect(json.slice(2)).toMatchObject([
      { role: "tool", content: expect.stringContaining("call/not-allowed") },
      { role: "assistant", content: ANSWER },
    ]);
  });

  test("a long integer, which Ollama rounds, reaches the script with every digit", async () => {
    const { cwd } = await chat("exact", "--allow", "skill:tea", "Brew 1234567890123456789 cups");
    expect(readFileSync(join(cwd, "brewed"), "utf8")).toBe("--cups=1234567890123456789");
  });

  test("the server's own window is used, and the model is loaded once", async () => {
    const large = await startOllama({ OLLAMA_CONTEXT_LENGTH: "16384" });
    onTestFinished(large.stop);
    await large.createModel("large", {
      call: { name: "ext_search", arguments: { query: "tea" } },
      answer: ANSWER,
    });
    const args = ["chat", "--model", "large", `Brew some tea${", please".repeat(1200)}`];
    const { stdout } = await sc(args, { cwd: tempFolder(TEA), env: { OLLAMA_HOST: large.host } });
    expect(stdout).toBe(`${ANSWER}\n`);
    expect(large.log().match(/starting runner.*--model/g)).toHaveLength(1);
  });

  test('at a terminal, the answer "a" stores a grant that the next chat uses', async () => {
    const cwd = tempFolder(TEA);
    installBubblewrap();
    const env = { OLLAMA_HOST: ollama.host, NO_COLOR: "1" };
    const args = ["chat", "--model", "typed", "Brew some tea"];
    const inTerminal = ["-c", "import pty, sys; pty.spawn(sys.argv[1:])", process.execPath, SC];
    const child = spawn("python3", [...inTerminal, ...args], { cwd, env: isolatedEnv(cwd, env) });
    onTestFinished(() => void child.kill());
    const closed = once(child, "close");
    let screen = "";
    child.stdout.setEncoding("utf8").on("data", (chunk) => {
      screen += chunk;
    });
    for (const [cue, keys] of [
      ["Run it?", "a\r"],
      ["Allow it?", "y\r"],
    ]) {
      await vi.waitFor(() => expect(screen).toContain(cue), 60_000);
      child.stdin.write(keys);
    }
    await closed;
    expect(screen).toMatch(/A model could run tea, confined.*Allowed tea.*✓.*The tea is ready/s);
    expect(readFileSync(join(cwd, "brewed"), "utf8")).toBe("--cups=2");

    const { json } = await sc([...args, "--json"], { cwd, env });
    expect(json[2].content).toBe("Poured.\n");
  });

  test("a page nine times the window is shortened by sc, never by Ollama", async () => {
    const { code, stdout, stderr } = await chat("reader", "How is tea made?");
    expect([code, stdout]).toEqual([0, `${ANSWER}\n`]);
    expect(stderr).toContain("chat/shortened");
  });

  test("a question that only the server finds too long needs --num-ctx", async () => {
    const question = `Brew some tea${", please".repeat(500)}`;
    expect((await chat("gateway", question)).stderr).toContain("chat/prompt-too-long");
    expect((await chat("gateway", "--num-ctx", "12000", question)).stdout).toBe(`${ANSWER}\n`);
  });

  test.each([
    ["absent", "chat/unknown-model"],
    ["plain", "chat/no-tool-support"],
    ["stray", "chat/empty-reply"],
  ])("the model %s gives %s", async (model, failure) => {
    const { code, stdout, stderr } = await chat(model, "Brew some tea");
    expect([code, stdout]).toEqual([1, ""]);
    expect(stderr).toContain(failure);
  });
});

describe("sc export --format ollama", () => {
  const object = (properties: unknown, rest = {}) => ({ type: "object", properties, ...rest });
  const pot = object({ litres: { type: "number" } });
  const $ref = "#/$defs/Pot";
  const nested = object({ litres: { type: "number" }, inner: { $ref } });
  const [text, whole] = [{ type: "string" }, { type: "integer" }];

  /** A schema as its author wrote it, then what the model must see of its properties. */
  const KINDS = {
    bounds: [
      object({ cups: { type: "integer", maximum: 6, default: 1 } }),
      { cups: { type: "integer", description: expect.stringMatching(/6.*1|1.*6/) } },
    ],
    const: [object({ kind: { const: "green" } }), { kind: { enum: ["green"] } }],
    ref: [object({ pot: { $ref } }, { $defs: { Pot: pot } }), { pot }],
    recursive: [
      object({ pot: { $ref } }, { $defs: { Pot: nested } }),
      { pot: { properties: { inner: pot } } },
    ],
    oneOf: [object({ size: { oneOf: [text, whole] } }), { size: { anyOf: [text, whole] } }],
    allOf: [
      object({ pot: { allOf: [pot, object({ lid: text })] } }),
      { pot: object({ litres: { type: "number" }, lid: text }) },
    ],
    "properties as a list": [object([]), {}],
    "required: true": [object({ cups: { ...whole, required: true } }), { cups: whole }],
    "true as a schema": [object({ extra: true }), { extra: { description: expect.any(String) } }],
    "Pot Status": [object({ pot: text }), { pot: text }],
    [`a long name ${"x".repeat(70)}`]: [object({ pot: text }), { pot: text }],
  };

  /** The paths of the parameters about which the model is told nothing. */
  function emptied(schema, path = ""): string[] {
    const { properties = {}, anyOf = [], items } = schema;
    const children = Object.entries({ ...properties, ...anyOf, ...(items && { "[]": items }) });
    if (Object.keys(schema).length === 0) return [path];
    return children.flatMap(([name, child]) => emptied(child, `${path}/${name}`));
  }

  test.each(Object.keys(KINDS))("%s reaches the model whole", async (name) => {
    const [parameters, properties] = KINDS[name];
    const cwd = tempFolder({
      "skills/tea/SKILL.md": skillFile("tea"),
      "skills/tea/_meta.json": {
        tools: [{ name, description: "Brews.", parameters, run: ["true"] }],
      },
    });
    const { json: exported } = await sc(["export", "--format", "ollama"], { cwd });
    const rendered = await ollama.renderTools("typed", exported);

    expect(rendered).toEqual(exported);
    expect(rendered).toMatchObject([{ function: { parameters: { properties } } }]);
    expect(rendered[0].function.name).toMatch(/^[\w-]{1,64}$/);
    expect(emptied(rendered[0].function.parameters)).toEqual([]);
  });

  test("as they were written, the same schemas are emptied or refused", async () => {
    const render = ([parameters]) =>
      ollama.renderTools("typed", [{ type: "function", function: { name: "brew", parameters } }]);
    expect(emptied((await render(KINDS.ref))[0].function.parameters)).toEqual(["/pot"]);
    await expect(render(KINDS["required: true"])).rejects.toThrow("400");
  });
});
