import { execFileSync } from "node:child_process";
import { jsonSchemaToZod, repairParameters } from "@sc/core";
import { parseExactJson, stringifyExactJson } from "@sc/core/exact-json";
import { validateArguments } from "@sc/core/validate";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import {
  doublingSchema,
  fuzzOptions,
  jsonValue,
  messyParameters,
  objectOf,
  soundParameters,
} from "../../../test/support/schemas.js";

const brew = objectOf(
  {
    kind: { type: "string", enum: ["green", "black"] },
    cups: { type: "integer", maximum: 6, default: 1 },
    milk: { type: "boolean" },
    label: { type: "string", maxLength: 5 },
    note: { type: ["string", "null"] },
    size: { anyOf: [{ type: "number" }, { const: "auto" }] },
    times: { type: "array", items: { type: "integer" } },
    pot: { anyOf: [{ $ref: "#/$defs/Pot" }, { type: "null" }] },
  },
  {
    required: ["kind"],
    additionalProperties: false,
    $defs: { Pot: objectOf({ litres: { type: "number" }, lid: { default: true } }) },
  },
);
const green = (more) => ({ kind: "green", ...more });

test.each([
  ['{"kind": "green", "cups": 2}', { cups: 2 }],
  [JSON.stringify('{"kind": "green"}'), {}],
  [green({ cups: "2", milk: "True", size: "1.5" }), { cups: 2, milk: true, size: 1.5 }],
  [green({ label: "2", note: "null" }), { label: "2", note: "null" }],
  [green({ times: '["1", 2]', pot: '{"litres": "1"}' }), { times: [1, 2], pot: { litres: 1 } }],
  [green({ cups: null, note: null, milk: undefined }), { note: null }],
])("%j is decoded", (args, more) => {
  expect(validateArguments(brew, args)).toStrictEqual({ ok: true, value: green(more) });
});

test.each([undefined, null, "", " "])("%j stands for no arguments", (args) => {
  expect(validateArguments(objectOf({}), args)).toEqual({ ok: true, value: {} });
});

test.each([
  [{}, ['"kind"', "required", '"green", "black"']],
  [{ kind: null }, ['"kind"', '"green", "black"', "not null"]],
  [{ kind: "gren" }, ['"kind"', 'Did you mean "green"?']],
  [green({ cup: 2 }), ['"cup"', 'Did you mean "cups"?']],
  [green({ biscuits: 2 }), ['"biscuits"', '"kind", "cups"']],
  [green({ cups: 7, milk: "yes" }), ['"cups" must be at most 6', '"milk" must be a boolean']],
  [green({ cups: "2.5" }), ['"cups" must be an integer']],
  [green({ label: "assam gold" }), ['"label"', "at most 5 characters"]],
  [green({ size: "big" }), ['"size"', "a number", '"auto"']],
  [green({ pot: { litres: "many" } }), ['"pot.litres" must be a number']],
  [JSON.parse('{"kind": "green", "__proto__": {}}'), ['"__proto__"']],
  ["{kind: green}", ["not valid JSON"]],
  [["green"], ["must be a JSON object"]],
  [green({ label: () => {} }), ["not JSON"]],
])("%j is refused with what to correct", (args, parts) => {
  const { ok, message } = validateArguments(brew, args);
  expect(ok).toBe(false);
  for (const part of parts) expect(message).toContain(part);
});

test("a missing field is linked to a stray one that an open object lets pass", () => {
  const { message } = validateArguments(objectOf({ kind: {} }, { required: ["kind"] }), { knd: 1 });
  expect(message).toMatch(/"kind".*"knd"/);
});

test("a tagged union is explained by the form that was meant", () => {
  const form = (tag, field) =>
    objectOf({ by: { const: tag }, [field]: { type: "integer" } }, { required: [field] });
  const schema = { type: "object", oneOf: [form("cup", "cups"), form("pot", "pots")] };
  expect(validateArguments(schema, { by: "pot", pots: "2" }).value).toEqual({ by: "pot", pots: 2 });
  expect(validateArguments(schema, { by: "pot" }).message).toBe('"pots" is required: an integer.');
});

test("defaults are filled in on request, unless they break a rule", () => {
  const fillDefaults = true;
  expect(validateArguments(brew, green({ pot: {} }), { fillDefaults }).value).toEqual(
    green({ cups: 1, pot: { lid: true } }),
  );
  const either = objectOf({ a: { default: 1 }, b: {} }, { maxProperties: 1 });
  expect(validateArguments(either, { b: 1 }, { fillDefaults }).value).toEqual({ b: 1 });
  const wrong = objectOf({ a: { type: "string", default: null } });
  expect(validateArguments(wrong, {}, { fillDefaults }).value).toEqual({});
});

test("the message stays short however much is wrong", () => {
  const args = green({ label: "a".repeat(100_000), times: Array(10_000).fill("x".repeat(100)) });
  expect(validateArguments(brew, args).message.length).toBeLessThan(1500);
});

test.each([
  ["pattern", objectOf({ tree: { pattern: "^(a+)+$" } })],
  ["graph of references", doublingSchema(40, (next) => ({ allOf: [next, next] }))],
])("a slow %s is refused", (_, schema) => {
  expect(validateArguments(schema, { tree: `${"a".repeat(60)}!` }).message).toContain("too slow");
  expect(validateArguments(schema, {}).ok).toBe(true);
});

test("it loads no zod", () => {
  const hook = `export function resolve(name, context, next) {
    if (name === "zod") throw new Error("zod was loaded");
    return next(name, context);
  }`;
  const program = `import { register } from "node:module";
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
    const { validateArguments } = await import(${JSON.stringify(new URL("../dist/validate.js", import.meta.url))});
    console.log(validateArguments({ type: "object" }, "{}").ok);`;
  const options = { cwd: tempFolder(), encoding: "utf8" };
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", program], options)).toBe(
    "true\n",
  );
});

test("valid arguments pass unchanged, what passes is valid, and a refusal says why", () => {
  const schemas = fc.oneof(soundParameters, messyParameters);
  const property = fc.property(
    schemas,
    jsonValue,
    jsonValue,
    fc.boolean(),
    (schema, a, b, fillDefaults) => {
      const type = jsonSchemaToZod(repairParameters(schema).value);
      const result = validateArguments(schema, { a, b }, { fillDefaults });
      if (type.safeParse({ a, b }).success) {
        expect(result.ok).toBe(true);
        if (!fillDefaults) expect(JSON.stringify(result.value)).toBe(JSON.stringify({ a, b }));
      }
      if (result.ok) expect(type.safeParse(result.value).success).toBe(true);
      else expect(result.message).not.toMatch(/^$|undefined|could not be checked/);
    },
  );
  fc.assert(property, fuzzOptions(500));
});

test("a long integer keeps every digit, and one that was already rounded is refused", () => {
  const ids = { type: "array", items: { type: "integer" } };
  const properties = {
    id: { type: ["integer", "string"] },
    ids: { anyOf: [ids, { type: "null" }] },
    grams: { type: "number" },
    limit: { type: "integer", default: 2 ** 63 },
  };
  const check = (args) =>
    validateArguments({ type: "object", properties }, args, { fillDefaults: true });
  expect(check('{"id": 1234567890123456789}').value.id).toBe(1234567890123456789n);
  expect(check({ id: 725653563933458433n }).value.id).toBe(725653563933458433n);
  expect(check({ ids: "[1, -9007199254740993]" }).value.ids).toEqual([1, -9007199254740993n]);
  expect(check({ ids: ["725653563933458433"] }).value.ids).toEqual([725653563933458433n]);
  expect(check('{"grams": 725653563933458433}').value.grams).toBe(Number("725653563933458433"));
  expect(check({ ids: [1, 2 ** 60] }).message).toMatch(/^"ids\[1\]" is past/);
  const exact = { id: "1234567890123456789", ids: [Number.MAX_SAFE_INTEGER], grams: 6e24 };
  expect(check(exact)).toEqual({ ok: true, value: { ...exact, limit: 2 ** 63 } });
});

test("empty text for an optional field counts as absent, unless the field takes it", () => {
  const properties = {
    kind: { enum: ["green", "black"] },
    cups: { type: "integer" },
    note: { type: "string" },
  };
  const args = { kind: "", cups: "", note: "" };
  expect(validateArguments({ type: "object", properties }, args).value).toEqual({ note: "" });
  expect(validateArguments({ type: "object", properties, required: ["cups"] }, args).ok).toBe(
    false,
  );
});

test("exact JSON reads and writes every integer as it was", () => {
  const integers = fc.array(fc.bigInt({ min: -(10n ** 25n), max: 10n ** 25n }));
  const property = fc.property(integers, fc.string(), (ids, note) => {
    const text = `{"ids":[${ids.join(",")}],"note":${JSON.stringify(`${note}12345678901234567`)}}`;
    expect(stringifyExactJson(parseExactJson(text))).toBe(text);
  });
  fc.assert(property, fuzzOptions(200));
});
