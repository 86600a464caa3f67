import overstory from "@sc/export-overstory";
import { expect, test } from "vitest";
import { skillDefinition, skillText } from "../../../test/support/skills.js";

const options = { to: "/repo", launcher: ["sc"], config: "/repo/sc.json" };
const files = (skill, tools = [], more = {}) =>
  overstory.files({ skills: [skillDefinition(skill)], tools }, { ...options, ...more });
const boil = {
  plugin: "mcp:pot",
  skill: "pot",
  name: "boil it",
  description: "Costs $1. !`date`",
  parameters: {
    type: "object",
    properties: { cups: { type: "integer" }, lid: { type: "boolean" } },
    required: ["cups"],
  },
};

test("paths go through Claude Code's variable, and from the worktree's top in other files", () => {
  const { value } = files({
    content: "`python3 scripts/brew.py`",
    files: ["guide.md", "scripts/brew.py"],
  });
  expect(value.root).toBe(".claude/skills");
  expect(skillText(value)).toContain('`python3 "${CLAUDE_SKILL_DIR}/scripts/brew.py"`');
  expect(value.folders[0].files[1].rewrite.apply("`python3 scripts/brew.py`").value).toBe(
    "`python3 .claude/skills/tea/scripts/brew.py`",
  );
});

test("keeps the keys that Claude Code shares, and drops its hooks", () => {
  const frontmatter = { "user-invocable": false, "argument-hint": ["kind"], hooks: { Stop: [] } };
  const { value, diagnostics } = files({ modelInvocable: false, frontmatter });
  expect(skillText(value)).toContain(
    'disable-model-invocation: true\nuser-invocable: false\nargument-hint: "[kind]"\n---',
  );
  expect(diagnostics).toMatchObject([{ code: "sync/key-not-honoured" }]);
});

test("loading a skill runs nothing and replaces no price", () => {
  const { value, diagnostics } = files({
    content: "Costs $0.50, $& or $1st.\nNow: !`date`\n```!\nls\n```\n`as!` stays",
  });
  expect(skillText(value)).toContain(
    "Costs \\$0.50, $& or $1st.\nNow: ! `date`\n``` !\nls\n```\n`as!` stays",
  );
  expect(diagnostics).toMatchObject([{ code: "overstory/inline-command", line: 6 }]);
});

test("a skill written for arguments keeps its placeholders", () => {
  expect(skillText(files({ content: "Brew $0 from $ARGUMENTS" }).value)).toContain(
    "Brew $0 from $ARGUMENTS",
  );
});

test("an MCP server becomes a skill that teaches sc call", () => {
  const text = skillText(files({}, [boil]).value, "mcp-pot");
  expect(text).toContain(
    `sc call mcp:pot 'boil it' --config "\${CLAUDE_SKILL_DIR}/../../../sc.json" --args '{"cups":1}'`,
  );
  expect(text).toContain("Costs \\$1. ! `date`");
});

test("a launcher inside the repository is reached through the main checkout", () => {
  const { value } = files({}, [boil], {
    launcher: ["node", "/repo/node_modules/@sc/cli/bin/sc.js"],
  });
  expect(skillText(value, "mcp-pot")).toContain(
    'node "$(git rev-parse --git-common-dir)/../node_modules/@sc/cli/bin/sc.js" call',
  );
});

test("a server yields its folder's name to a skill", () => {
  const names = files({ id: "mcp-pot" }, [boil]).value.folders.map(({ name }) => name);
  expect(names).toEqual(["mcp-pot", expect.stringMatching(/^mcp-pot-[0-9a-f]{8}$/)]);
});

test("Claude Code's own keys are kept, with the skill's folder filled in", () => {
  const frontmatter = {
    arguments: ["kind"],
    paths: "*.tea",
    "disallowed-tools": "Write",
    "allowed-tools": "Bash(sh {baseDir}/brew.sh *)",
  };
  const skills = [skillDefinition({ frontmatter, content: "Brew $0." })];
  const { value, diagnostics } = overstory.files(
    { skills, tools: [] },
    { to: "/r", launcher: ["sc"] },
  );
  expect(diagnostics).toEqual([]);
  expect(skillText(value)).toContain(`arguments:
  - kind
paths: "*.tea"
allowed-tools: "Bash(sh \${CLAUDE_SKILL_DIR}/brew.sh *)"
disallowed-tools: Write
---

Brew $0.`);
});
