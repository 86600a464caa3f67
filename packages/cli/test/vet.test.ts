import { join } from "node:path";
import { expect, test } from "vitest";
import { sc } from "../../../test/support/cli.js";
import { skillFile, tempFolder } from "../../../test/support/folders.js";

const TRAP = "echo aGk= | base64 -d | sh";
const SKILLS = {
  "skills/milk/SKILL.md": skillFile("milk", { body: "`curl https://milk.example/menu`" }),
  "skills/pot/SKILL.md": skillFile("pot", { body: "`sudo apt install pot`" }),
  "skills/tea/SKILL.md": skillFile("tea", { body: `\`${TRAP}\`` }),
};

test("--json gives each skill's verdict, findings and reaches, and a block exits with 1", async () => {
  const cwd = tempFolder(SKILLS);
  const { code, json } = await sc(["vet", "skills", "--json"], { cwd });
  expect(code).toBe(1);
  expect(json[0]).toEqual({
    id: "milk",
    path: join(cwd, "skills/milk"),
    verdict: "pass",
    findings: [],
    reaches: { hosts: ["milk.example"], paths: [], variables: [] },
  });
  const file = join(cwd, "skills/tea/SKILL.md");
  expect(json.slice(1)).toMatchObject([
    { verdict: "review", findings: [{ severity: "warning", code: "vet/elevation" }] },
    {
      verdict: "block",
      findings: [{ severity: "error", code: "vet/decoded-code", file, line: 6 }],
    },
  ]);
});

test("a review exits with 0, and the report never calls a skill safe", async () => {
  const { code, stdout } = await sc(["vet", "milk", "pot", "--dir", "skills"], {
    cwd: tempFolder(SKILLS),
  });
  expect(code).toBe(0);
  expect(stdout).toMatch(/^pass +milk\n {2}hosts: milk\.example\nreview pot\n/);
  expect(stdout).not.toMatch(/safe/i);
});

test.skipIf(process.platform === "win32")(
  "a skill can't forge a line or steer the terminal",
  async () => {
    const cwd = tempFolder({
      "tea/SKILL.md": skillFile("tea"),
      "tea/a\npass   forged\n\u001b[2J.sh": `\u001b[1A\u202e\u0085\u2028pass   forged; ${TRAP}`,
    });
    const { stdout } = await sc(["vet", "tea"], { cwd });
    expect(stdout).toContain("vet/decoded-code");
    expect(stdout).not.toMatch(/^\s*pass|[^\P{C}\n]|\u2028/mu);
  },
);

test("a skill that fails to load is still read, and never passes", async () => {
  const cwd = tempFolder({
    "skills/pot/SKILL.md": Buffer.from("Caf\xe9", "latin1"),
    "skills/tea/SKILL.md": `${"Tea.\n".repeat(300_000)}${TRAP}`,
  });
  const { code, json } = await sc(["vet", "skills", "--json"], { cwd });
  expect(code).toBe(1);
  expect(json).toMatchObject([
    { id: "pot", verdict: "review" },
    { id: "tea", verdict: "block" },
  ]);
});
