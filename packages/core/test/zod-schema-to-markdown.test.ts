import { jsonSchemaToZod, zodSchemaToMarkdown } from "@sc/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod";
import * as mini from "zod/mini";
import {
  doublingSchema,
  fuzzOptions,
  messyParameters,
  objectOf,
} from "../../../test/support/schemas.js";

const render = (schema, options) => zodSchemaToMarkdown(jsonSchemaToZod(schema), options);

const PAGE = `**Parameters:**
- kind
  - string: "green" | "black" (required)
  - The leaf.
- cups
  - integer (optional, at least 1, at most 6, default 1)
- guests
  - array of string (optional, at most 4 items, each item: format email)
- pot
  - object (optional)
  - litres
    - number | null (required)`;

test("a JSON Schema and a user's own Zod type give the same page", () => {
  const schema = objectOf(
    {
      kind: { type: "string", enum: ["green", "black"], description: "The leaf." },
      cups: { type: "integer", minimum: 1, maximum: 6, default: 1 },
      guests: { type: "array", items: { type: "string", format: "email" }, maxItems: 4 },
      pot: { $ref: "#/$defs/Pot" },
    },
    {
      required: ["kind"],
      $defs: { Pot: objectOf({ litres: { type: ["number", "null"] } }, { required: ["litres"] }) },
    },
  );
  const type = z.object({
    kind: z.enum(["green", "black"]).describe("The leaf."),
    cups: z.int().min(1).max(6).default(1),
    guests: z.array(z.email()).max(4).optional(),
    pot: z.object({ litres: z.number().nullable() }).optional(),
  });
  expect(render(schema)).toBe(PAGE);
  expect(zodSchemaToMarkdown(type)).toBe(PAGE);
  expect(zodSchemaToMarkdown(jsonSchemaToZod(schema).describe("A copy."))).toBe(PAGE);
});

test("no parameters, in either language", () => {
  expect(render(objectOf({}))).toBe("**Parameters:** none");
  expect(render(objectOf({}), { lang: "zh" })).toBe("**参数：** 无");
});

test("the forms of a union are listed apart", () => {
  const type = z.union([z.object({ cups: z.int() }), z.object({ pots: z.int() })]);
  expect(zodSchemaToMarkdown(type).split("\n")).toEqual([
    "**Parameters:**",
    "- (either)",
    "  - cups",
    "    - integer (required)",
    "- (or)",
    "  - pots",
    "    - integer (required)",
  ]);
  const anyOf = [{ required: ["a"] }, { required: ["b"] }];
  expect(render(objectOf({ a: {}, b: {} }, { anyOf }))).toContain(
    "- (either) give a\n- (or) give b",
  );
});

test.each([
  [z.string().transform(Number), "string (required)"],
  [z.date(), "any (required, format date)"],
  [z.tuple([z.string(), z.number()]), "array [string, number]"],
  [z.record(z.string(), z.boolean()), "(any key)\n    - boolean"],
  [mini.optional(mini.string()), "string (optional)"],
])("type %# is shown by what it takes", (field, text) => {
  expect(zodSchemaToMarkdown(z.object({ field }))).toContain(text);
});

test("recursion and doubling references end", () => {
  const node = z.object({
    name: z.string(),
    get children() {
      return z.array(node);
    },
  });
  expect(zodSchemaToMarkdown(node).match(/- children/g)).toHaveLength(2);
  const page = render(doublingSchema(60));
  expect(page.length).toBeLessThan(100_000);
  expect(page).toContain("- last\n  - integer");
});

test("anything but a Zod 4 type is a coded error", () => {
  expect(() => zodSchemaToMarkdown(objectOf({}))).toThrow(
    expect.objectContaining({ code: "schema/not-zod" }),
  );
});

test("no text in a schema opens a block of its own", () => {
  const pieces = [
    "# ",
    "## Commands",
    "\n",
    "\r",
    "\u2028",
    "---",
    "```",
    "> ",
    "- ",
    "1. ",
    " ",
    "<h1>",
    "a",
  ];
  const text = fc
    .array(fc.constantFrom(...pieces), { maxLength: 5 })
    .map((parts) => parts.join(""));
  const hostile = text.map((t) =>
    objectOf(
      { [t]: { description: t, default: t, enum: [t], format: t, pattern: t } },
      { patternProperties: { [t]: {} }, anyOf: [{ required: [t] }] },
    ),
  );
  const property = fc.property(fc.oneof(hostile, messyParameters), (schema) => {
    const [, ...lines] = render(schema).split(/[\n\r\u2028]/);
    for (const line of lines) expect(line).toMatch(/^ *- (?!#|>|<|---|```|- |\d\. )\S/);
  });
  fc.assert(property, fuzzOptions(500));
});

test.each(["oneOf", "anyOf"])("the choices of a typed %s survive Zod's own methods", (keyword) => {
  const kind = { type: "string", [keyword]: [{ const: "green" }, { const: "black" }] };
  const tea = jsonSchemaToZod(objectOf({ kind }));
  const derived = [
    tea.describe("A tea."),
    tea.extend({ cups: z.int() }),
    z.object({ kind: jsonSchemaToZod(kind).describe("Its colour.") }),
  ];
  for (const type of derived) expect(zodSchemaToMarkdown(type)).toContain('"green" | "black"');
});
