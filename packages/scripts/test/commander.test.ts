import { describe, expect, test } from "vitest";
import { outlineOf, source } from "./analysis-support.js";
import { shellBlock, teaSkill } from "./support.js";

const HEAD = `import { Argument, Command, Option } from "commander";\nconst p = new Command();\n`;
const list = (type, more = {}) => ({ type: "array", items: { type }, ...more });
const commanderSkill = (statements, files = {}) =>
  teaSkill({ "tea.mjs": `${HEAD}${statements}\np.parse();\n`, ...files });

describe("one parameter", () => {
  test.each([
    [
      `option("-k, --tea-kind <kind>", "Which")`,
      { teaKind: { type: "string", description: "Which" } },
    ],
    [`option("-k <kind>")`, { k: { type: "string" } }],
    [
      `option("--tk|--tea-kind [kind]")`,
      { teaKind: { type: ["string", "boolean"], description: expect.any(String) } },
    ],
    [`option("--cups <n>", "", "2")`, { cups: { type: "string", default: "2" } }],
    [`option("--cups <n>", "", 2)`, { cups: { type: "string", default: "2" } }],
    [`option("--cups <n>", "", parseInt)`, { cups: { type: "integer" } }],
    [
      `option("--cups <n>", "", (v) => Number.parseInt(v, 10), 2)`,
      { cups: { type: "integer", default: 2 } },
    ],
    [`option("--heat <c>", "", Number, -1.5)`, { heat: { type: "number", default: -1.5 } }],
    [`option("--heat <c>", "", (v) => +v)`, { heat: { type: "number" } }],
    [`option("--tint <hex>", "", (v) => parseInt(v, 16))`, { tint: { type: "string" } }],
    [`option("--leaf <a,b>", "", (v) => v.split(","), [])`, { leaf: { type: "string" } }],
    [`option("--key <k>", "", process.env.KEY ?? "none")`, { key: { type: "string" } }],
    [`option("--leaf <names...>")`, { leaf: list("string") }],
    [`option("--leaf <name>", "", (v, all) => all.concat([v]), [])`, { leaf: list("string") }],
    [
      `option("--size <n>", "", (v, all = []) => [...all, parseFloat(v)])`,
      { size: list("number") },
    ],
    [
      `option("--leaf <name>", "", (v, all) => { all.push(v); return all; }, ["a"])`,
      { leaf: list("string", { default: ["a"] }) },
    ],
    [`option("--milk")`, { milk: { type: "boolean" } }],
    [`option("-v", "", (_, n) => n + 1, 0)`, { v: expect.objectContaining({ type: "integer" }) }],
    [
      `addOption(new Option("--kind <k>").choices(["a", "b"]).default("b"))`,
      { kind: { type: "string", enum: ["a", "b"], default: "b" } },
    ],
    [`addOption(p.createOption("--cups <n>").argParser(parseFloat))`, { cups: { type: "number" } }],
    [`argument("[cups]", "", parseInt, 1)`, { cups: { type: "integer", default: 1 } }],
    [`argument("[leaves...]")`, { leaves: list("string") }],
    [
      `addArgument(new Argument("<kind>").choices(["a"]))`,
      { kind: { type: "string", enum: ["a"] } },
    ],
    [
      `arguments("<kind>").description("Tea", { kind: "Which" })`,
      { kind: { type: "string", description: "Which" } },
    ],
    [`version("1.0.0", "-v, --version").helpOption("-?")`, {}],
  ])("%s", async (call, properties) => {
    expect((await commanderSkill(`p.${call};`)).tool("tea").parameters.properties).toEqual(
      properties,
    );
  });

  test("is required unless something else can supply it", async () => {
    const skill = await commanderSkill(source`
      p.arguments("<kind> bare [cup]")
        .requiredOption("--pot <p>")
        .requiredOption("--lid <l>", "", "tin")
        .addOption(new Option("--tray <t>").makeOptionMandatory())
        .addOption(new Option("--key <k>").env("KEY").makeOptionMandatory());
      if (process.env.STRICT) p.requiredOption("--why <w>");`);
    expect(outlineOf(skill)).toEqual({ tea: "kind! bare! cup pot! lid tray! key why" });
  });

  test("is turned off by its negation", async () => {
    const skill = await commanderSkill(source`
      p.option("--milk").option("--no-milk").option("-L, --no-hot-lid")
        .option("--sugar <kind>").option("--no-sugar");`);
    const flags = (args) => skill.plan("tea", { args }).slice(2);
    expect(flags({ milk: true, hotLid: true })).toEqual(["--milk"]);
    expect(flags({ milk: false, hotLid: false })).toEqual(["--no-milk", "--no-hot-lid"]);
    expect(flags({ noSugar: true })).toEqual(["--no-sugar"]);
  });

  test("is refused with one that it conflicts with", async () => {
    const skill = await commanderSkill(source`
      p.addOption(new Option("--hot").conflicts("iced")).option("--iced").option("--milk");`);
    expect(skill.plan("tea", { args: { hot: true, milk: true } })).toContain("--hot");
    expect(skill.plan("tea", { args: { hot: true, iced: true } })).toBe(
      "scripts/exclusive-arguments",
    );
  });
});

describe("subcommands", () => {
  test("nest, and take their parent's options but not its arguments", async () => {
    const skill = await commanderSkill(source`
      p.option("--shop <s>").argument("[note]").action(() => {});
      p.command("brew <kind> [cups]").alias("b").description("Brew a pot").action(() => {});
      const pot = new Command("pot").summary("Pots");
      pot.command("wash").option("--soap");
      p.addCommand(pot.addCommand(new Command().name("fill").argument("<litres>")));
      p.command("*").action(() => {});`);
    expect(outlineOf(skill)).toEqual({
      tea: "note shop",
      brew: "shop kind! cups",
      pot_wash: "shop soap",
      pot_fill: "shop litres!",
    });
    expect(skill.tool("brew").description).toContain("Brew a pot");
    expect(skill.plan("pot_fill", { args: { litres: "2" } }).slice(2)).toEqual([
      "pot",
      "fill",
      "2",
    ]);
  });

  test("that are separate programs leave the chain with their parent", async () => {
    const skill = await commanderSkill(`p.command("brew <kind>", "Brew").option("--shop <s>");`);
    expect(outlineOf(skill)).toEqual({ brew: "shop kind! …" });
  });
});

describe("a program is followed through", () => {
  test.each([
    [
      "a.cjs",
      `const { program } = require("commander"); program.argument("<kind>").option("--cups <n>").parse(process.argv); return;`,
    ],
    [
      "a.js",
      `var p = require("commander"); p.arguments("<kind>"); p.option("--cups <n>"); p.parse();`,
    ],
    [
      "a.js",
      source`
      var __importStar = (this && this.__importStar) || function (mod) { return copy(mod); };
      const commander_1 = __importStar(require("commander"));
      const p = (0, commander_1.createCommand)();
      __awaiter(this, void 0, void 0, function* () {
        yield p.argument("<kind>").option("--cups <n>").parseAsync();
      });`,
    ],
    [
      "a.mjs",
      source`
      import { createRequire } from "node:module";
      const { Command: Program } = createRequire(import.meta.url)("commander");
      const withKind = (command) => command.argument("<kind>");
      async function main() {
        const p = withKind(new Program());
        declare(p, { name: "cups" });
        await p.parseAsync();
      }
      function declare(command, { name, isSwitch = false }) {
        command.option(isSwitch ? "--" + name : ${"`--${name} <n>`"});
      }
      if (import.meta.main) main().catch(console.error);`,
    ],
    [
      "a.ts",
      source`
      import * as commander from "@commander-js/extra-typings";
      enum Flag { Cups = "--cups <n>" }
      const SPEC = { "<kind>": true, [Flag.Cups]: false } as const satisfies object;
      const p: commander.Command = new commander.Command();
      for (const [syntax, isArgument] of Object.entries(SPEC)) if (isArgument) p!.argument(syntax);
      Object.keys(SPEC).filter((key) => !SPEC[key]).forEach((key: string) => p.option(key));
      export function run(argv: string[]): void { p.parse(argv); }`,
    ],
    [
      "a.ts",
      source`
      import { Command } from "commander";
      class Base extends Command { constructor() { super(); this.argument("<kind>"); } }
      class App {
        #flag = "--cups <n>";
        constructor(private readonly program: Command) { this.declare(); }
        private declare() { this.program.option(this.#flag); }
        run() { this.program.parse(); }
      }
      new App(new Base()).run();`,
    ],
    [
      "a.mjs",
      source`
      const { program } = await import("commander");
      program.argument("<kind>").action(() => {
        console.log(${"`"}
      } not the handler's end
      ${"`"});
      });
      program.hook("preAction", () => {}).action(() => {
        }).option("--cups <n>", "", () => {
      });
      program.parse();`,
    ],
  ])("%s: %#", async (name, text) => {
    const skill = await teaSkill({ [name]: text });
    expect(outlineOf(skill)).toEqual({ a: "kind! cups" });
    expect(skill.diagnostics).toEqual([]);
  });

  test("the skill's other files", async () => {
    const skill = await teaSkill({
      "src/cli.ts": source`
        import { Command } from "commander";
        import { brew, register } from "./commands";
        import wash from "./wash.js";
        const p = new Command().addCommand(brew).addCommand(wash());
        register(p);
        require("./dry.cjs")(p);
        p.parse();`,
      "src/commands/index.ts": `export * from "./brew.js";\nexport { pour as register } from "./pour";`,
      "src/commands/brew.ts": source`
        import { Command, Option } from "commander";
        import { KINDS } from "../kinds.js";
        export const brew = new Command("brew").addOption(new Option("--kind <k>").choices(KINDS));`,
      "src/commands/pour.ts": `import "./index.js";\nexport function pour(p) { p.command("pour <into>"); }`,
      "src/kinds.ts": `export const KINDS = ["green", "black"] as const;`,
      "src/wash.ts": `import { Command } from "commander";\nexport default () => new Command("wash");`,
      "src/dry.cjs": `module.exports = (p) => p.command("dry");`,
    });
    expect(outlineOf(skill)).toEqual({ brew: "kind", wash: "", pour: "into!", dry: "" });
    expect(skill.tool("brew").parameters.properties.kind.enum).toEqual(["green", "black"]);
  });
});

describe("what can't be read", () => {
  test.each([
    `import { register } from "tea-plugin"; register(p);`,
    `import { register } from "./missing.js"; register({ program: p });`,
    `import { register } from "./broken.js"; register(p);`,
    `import { register } from "../outside.js"; register(p);`,
    "p.option(flagFromDisk());",
    "for (const name of readdirSync('.')) p.option(`--${name}`);",
    "plugins.forEach((plugin) => plugin.install(p));",
    "p.allowUnknownOption();",
  ])("is admitted to: %s", async (statement) => {
    const skill = await commanderSkill(`p.argument("<kind>");\n${statement}`, {
      "broken.js": "export function register( {",
      "../outside.js": `export const register = (p) => p.option("--secret");`,
    });
    expect(outlineOf(skill)).toEqual({ tea: "kind! …" });
  });

  test("falls back to the examples, and names the line of a syntax error", async () => {
    const text = `${HEAD}p.action(() => {\n  pour();\n});\np.option("--x";\np.parse();`;
    const skill = await teaSkill({ "tea.js": text }, { body: shellBlock("node tea.js --x") });
    expect(skill.tool("tea").origin).toBe("usage");
    expect(skill.diagnostics).toMatchObject([{ code: "scripts/not-analysed", line: 6 }]);
  });
});
