// Seeded scripts in each hand-written style. Each prints what it received, so a test can compare.
import fc from "fast-check";
import { expect } from "vitest";
import { teaSkill } from "./support.js";

const NAMES = ["kind", "pot", "cups", "heat", "leaf", "shop", "note", "milk", "lemon", "honey"];
const VERBS = ["brew", "pour", "rinse", "warm"];

/** A command: required positionals, an optional one, options with values, and switches. */
const command = fc
  .tuple(fc.shuffledSubarray(NAMES, { minLength: 8 }), fc.nat(2), fc.nat(1), fc.nat(2), fc.nat(2))
  .map(([names, required, optional, options, switches]) => ({
    required: names.splice(0, required),
    optional: names.splice(0, optional),
    options: names.splice(0, options),
    switches: names.splice(0, switches + (required + optional + options === 0 ? 1 : 0)),
  }));

/** One command with no name, or several subcommands. */
const commands = fc.oneof(
  command.map((only) => ({ "": only })),
  fc
    .tuple(command, command, command)
    .map((all) => Object.fromEntries(all.map((one, index) => [VERBS[index], one]))),
);

export const isInteger = (name) => name === "cups" || name === "heat";
export const namesOf = ({ required, optional, options, switches }) => [
  ...required,
  ...optional,
  ...options,
  ...switches,
];

const text = fc.constantFrom("green", "earl grey", "a=b", "it's", "$HOME", "茶", "*", "-5", "brew");
const valuesFor = (name, { switches }) =>
  switches.includes(name)
    ? fc.constant(true)
    : isInteger(name)
      ? fc.integer({ min: 1, max: 99 })
      : text;

/** Writes `scripts` scripts with `write(commands)`, reads them, calls each tool, and compares. */
export async function checkStyle(file, origin, write, { scripts = 4, seed = 11 } = {}) {
  let ran = 0;
  for (const [index, all] of fc
    .sample(commands, { seed, numRuns: Number(process.env.FUZZ_RUNS ?? scripts) })
    .entries()) {
    const source = write(all);
    const tea = await teaSkill({ [`scripts/${file}`]: source });
    expect(tea.names, source).toEqual(Object.keys(all).map((verb) => verb || "tea"));
    for (const [verb, own] of Object.entries(all)) {
      const tool = tea.tool(verb || "tea");
      expect(tool.origin).toBe(origin);
      const { properties, required = [] } = tool.parameters;
      expect(Object.keys(properties).sort(), source).toEqual(namesOf(own).sort());
      expect(required, source).toEqual(own.required);
      for (const name of namesOf(own)) {
        expect(properties[name].type, source).toBe(
          own.switches.includes(name) ? "boolean" : isInteger(name) ? "integer" : "string",
        );
      }
      const shape = Object.fromEntries(namesOf(own).map((name) => [name, valuesFor(name, own)]));
      const [args] = fc.sample(fc.record(shape, { requiredKeys: own.required }), {
        seed: seed + index,
        numRuns: 1,
      });
      const { error, output } = await tea.call(tool.name, { args });
      if (/unpassable-value|skipped-positional/.test(error?.code)) continue;
      expect(error, source).toBeUndefined();
      const received = Object.entries(JSON.parse(output)).filter(
        ([, value]) => value !== null && value !== false,
      );
      expect(Object.fromEntries(received), source).toEqual({ ...args, verb });
      ran++;
    }
  }
  expect(ran).toBeGreaterThanOrEqual(scripts - 1);
}
