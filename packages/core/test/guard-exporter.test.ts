import { guardExporter } from "@sc/core";
import { expect, test } from "vitest";

const EMPTY = { tools: [], skills: [] };
const good = { contract: 1, format: "names", render: () => ({ value: [] }) };
const failure = (code) => expect.objectContaining({ code });

test.each([
  ["exporter/other-contract", { ...good, contract: 2 }],
  ["exporter/invalid", { ...good, render: undefined }],
  ["exporter/invalid", { ...good, files: "skills" }],
  ["exporter/invalid", undefined],
])("%s, case %#", (code, candidate) => {
  expect(() => guardExporter(candidate)).toThrow(failure(code));
});

test("a malformed layout names its exporter", () => {
  const guarded = guardExporter({ ...good, files: () => ({ value: { folders: [{}] } }) });
  expect(() => guarded.files(EMPTY, { to: "/", launcher: [] })).toThrow(/names failed in files/);
});

test("a program's exporter may render any value, unless JSON is asked for", () => {
  const exporter = { ...good, render: () => ({ value: 1n }) };
  expect(guardExporter(exporter).render(EMPTY)).toEqual({ value: 1n, diagnostics: [] });
  const strict = guardExporter(exporter, "names", { json: true });
  expect(() => strict.render(EMPTY)).toThrow(failure("exporter/failed"));
});
