import fc from "fast-check";
import { expect, test } from "vitest";
import { argparseScript, awkwardText, teaSkill } from "../../packages/scripts/test/support.js";

const numRuns = Number(process.env.FUZZ_RUNS ?? 60);
const text = awkwardText;
const texts = fc.array(text, { minLength: 1, maxLength: 3 });
const number = fc.double({ noNaN: true, min: -1e25, max: 1e25 }).map((value) => value + 0);
const SUBCOMMAND = "b = p.add_subparsers(required=True).add_parser('brew')";

/** Each argument's declaration and values. What a call leaves out must come back unset. */
const SCRIPTS = {
  options: {
    name: ["p.add_argument('-n', '--name')", text],
    s: ["p.add_argument('-s')", text],
    long: ["p.add_argument('-long')", text],
    maybe: ["p.add_argument('--maybe', nargs='?', const='bare')", text],
    heat: ["p.add_argument('--heat', type=float)", number],
    cups: ["p.add_argument('-c', dest='cups', type=int)", fc.integer()],
    add: ["p.add_argument('--add', action='append')", texts],
    v: ["p.add_argument('-v', action='count')", fc.integer({ min: 1, max: 3 })],
    milk: ["p.add_argument('--milk', action=argparse.BooleanOptionalAction)", fc.boolean()],
  },
  lists: {
    to: ["p.add_argument('--to', nargs='+')", texts],
    t: ["p.add_argument('-t', nargs='*')", texts],
    at: ["p.add_argument('--at', nargs=2, type=float)", fc.tuple(number, number)],
    kind: ["p.add_argument('kind')", text, true],
    notes: ["p.add_argument('notes', nargs='*')", texts],
  },
  positionals: {
    first: ["p.add_argument('first', nargs='?')", text],
    second: ["p.add_argument('second', type=float)", number, true],
    third: ["p.add_argument('third', nargs='?')", text],
  },
  remainder: {
    pot: ["p.add_argument('--pot')", text],
    kind: ["p.add_argument('kind')", text, true],
    rest: ["p.add_argument('rest', nargs=argparse.REMAINDER)", texts],
  },
  subcommand: {
    pot: ["p.add_argument('--pot')", text],
    to: ["p.add_argument('--to', nargs='+')", texts],
    shop: [`p.add_argument('shop')\n${SUBCOMMAND}`, text, true],
    n: ["b.add_argument('-n')", text],
    kind: ["b.add_argument('kind', nargs='?')", text],
  },
  "optional before a subcommand": {
    shop: [`p.add_argument('shop', nargs='?')\n${SUBCOMMAND}`, text],
    n: ["b.add_argument('-n')", text],
    note: ["b.add_argument('--note')", text],
    kind: ["b.add_argument('kind', nargs='?')", text],
  },
};

test.each(Object.keys(SCRIPTS))(
  "argparse gets exactly the values, or the call is refused: %s",
  async (kind) => {
    const entries = Object.entries(SCRIPTS[kind]);
    const tea = await teaSkill({ "brew.py": argparseScript(...entries.map(([, [line]]) => line)) });
    const shape = Object.fromEntries(entries.map(([name, [, values]]) => [name, values]));
    const requiredKeys = entries.flatMap(([name, [, , isRequired]]) => (isRequired ? name : []));
    let ran = 0;
    await fc.assert(
      fc.asyncProperty(fc.record(shape, { requiredKeys }), async (args) => {
        const { error, output, stderr } = await tea.call("brew", { args });
        if (/unpassable-value|skipped-positional/.test(error?.code)) return;
        expect(stderr).toBeUndefined();
        const set = Object.entries(JSON.parse(output)).filter(
          ([, value]) => value !== null && !(Array.isArray(value) && value.length === 0),
        );
        expect(Object.fromEntries(set)).toEqual({ ...args });
        ran++;
      }),
      { seed: 19, numRuns },
    );
    expect(ran).toBeGreaterThan(numRuns / 3);
  },
);

test("a module that imports from its own package runs as part of it", async () => {
  const tea = await teaSkill({
    "src/urn/__init__.py": "",
    "src/urn/leaves.py": "KIND = 'green'\n",
    "src/urn/cli.py": `from .leaves import KIND\n${argparseScript("p.add_argument('--kind', default=KIND)")}`,
  });
  expect(JSON.parse((await tea.call("cli")).output)).toEqual({ kind: "green" });
});

test("code for a skill that is a library can import its modules", async () => {
  const tea = await teaSkill(
    { "core/pot.py": "KIND = 'green'\n" },
    { body: "```python\nfrom core.pot import KIND\n```" },
  );
  const code =
    "from core.pot import KIND\ndef main():\n    print(KIND)\nif __name__ == '__main__':\n    main()";
  expect((await tea.call("python", { args: { code } })).output.trim()).toBe("green");
});
