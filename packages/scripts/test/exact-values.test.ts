import { expect, test } from "vitest";
import { propertiesOf } from "./analysis-support.js";
import { argparseScript, teaSkill } from "./support.js";

const commander = (call) => `const { program } = require("commander");\nprogram.${call}.parse();`;
const spell = async (files, args, name = "tea") => {
  const plan = (await teaSkill(files)).plan(name, { args });
  return Array.isArray(plan) ? plan.slice(2) : plan;
};

test.each([
  ["lambda s: int(s, base=16)", "string"],
  ["lambda s: int(s, 8)", "string"],
  ["lambda s: int(s, base=10)", "integer"],
  ["bool", "boolean"],
])("argparse's type=%s is a %s", async (code, type) => {
  expect((await propertiesOf(`p.add_argument('--n', type=${code})`)).n.type).toBe(type);
});

test("a switch that can't be turned off does not offer false", async () => {
  const { hot } = await propertiesOf("p.add_argument('--hot', action='store_true', default=True)");
  expect(hot.enum).toEqual([true]);
});

test.each([
  ["'--x', type=bool", false, ["--x="]],
  ["'--x', action='append', default=['a']", ["a"], []],
  ["'--x', action='append', default=['a']", ["a", "b"], ["--x=b"]],
  ["'--x', action='append', default=['a']", ["b"], "scripts/unpassable-value"],
  ["'-x', action='count', default=2", 2, []],
  ["'-x', action='count', default=2", 3, ["-x"]],
  ["'--x', nargs='?', const='c'", true, ["--x"]],
])("add_argument(%s) given %j", async (declaration, x, words) => {
  expect(
    await spell({ "tea.py": argparseScript(`p.add_argument(${declaration})`) }, { x }),
  ).toEqual(words);
});

test.each([
  ['option("--x [when]").argument("[kind]")', { x: true, kind: "a" }, ["--x", "--", "a"]],
  ['option("--x <a>", "", (v, all) => [...all, v], ["a"])', { x: ["a", "b"] }, ["--x=b"]],
  ['option("-x", "", (_, n) => n + 1, 2)', { x: 3 }, ["-x"]],
])("Commander's %s given %j", async (call, args, words) => {
  expect(await spell({ "tea.js": commander(call) }, args)).toEqual(words);
});

test("beside an option -1, a negative number follows --", async () => {
  const script = argparseScript(
    "p.add_argument('-1', action='store_true')",
    "p.add_argument('n', type=int)",
  );
  expect(await spell({ "tea.py": script }, { n: -5 })).toEqual(["--", "-5"]);
});

test("a subcommand's flag that its parent would find ambiguous gives way to another", async () => {
  const script = argparseScript(
    "p.add_argument('--format-in')",
    "p.add_argument('--format-out')",
    "p.add_subparsers().add_parser('brew').add_argument('-f', '--format')",
  );
  expect(await spell({ "tea.py": script }, { format: "a" }, "brew")).toEqual(["brew", "-f", "a"]);
});
