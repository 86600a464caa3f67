import { join } from "node:path";
import { importServers } from "@sc/mcp";
import { expect, test } from "vitest";
import { tempFolder, writeFiles } from "../../../test/support/folders.js";
import { codesOf, EMPTY, kettle, startedIn } from "./support/servers.js";

const URL = "http://127.0.0.1:1/mcp";
const POT = { command: "pot", args: ["--cups", "2"] };

async function imported(path, content, { state = EMPTY, ...options } = {}) {
  const cwd = tempFolder({ [path]: typeof content === "function" ? "" : content });
  if (typeof content === "function") writeFiles(cwd, { [path]: content(cwd) });
  const all = { cwd, home: join(cwd, "home"), env: {}, connect: false, ...options };
  const update = await importServers(state, path, all);
  const codes = codesOf(update).filter((code) => code !== "mcp/not-locked");
  return { ...update, cwd, codes, servers: update.state.servers };
}

test.for([
  ["claude_desktop_config.json", { globalShortcut: "", mcpServers: { pot: POT } }],
  [".mcp.json", { mcpServers: { pot: { type: "stdio", ...POT, env: {} } } }],
  [".mcp.json", { pot: POT }],
  ["home/.cursor/mcp.json", { mcpServers: { pot: POT } }],
  [".vscode/settings.json", { "editor.tabSize": 2, mcp: { servers: { pot: POT } } }],
  ["tea.code-workspace", { folders: [], settings: { mcp: { servers: { pot: POT } } } }],
  ["config.json", { tools: { mcp_servers: { pot: { ...POT, tool_timeout: 30 } } } }],
  ["config.json", { tools: { mcpServers: { pot: { type: null, ...POT, url: "", cwd: "" } } } }],
  [
    ".vscode/mcp.json",
    '\uFEFF// Mine\r\n{"servers": {/* tea */ "pot": {"command": "pot", "args": ["--cups", "2",],},},}',
  ],
  ["openclaw.json", "{mcp: {servers: {pot: {command: 'pot', args: ['--cups', 2]}}}} // end"],
])("reads %s: %j", async ([path, content]) => {
  expect(await imported(path, content)).toMatchObject({ codes: [] });
  expect((await imported(path, content)).servers).toEqual({ pot: POT });
});

test("keeps what nanobot and OpenClaw say of transports, folders and tools", async () => {
  const { servers, codes } = await imported("settings.json", {
    tools: {
      mcp_servers: {
        a: { type: "streamableHttp", command: "", url: URL, enabled_tools: ["mcp_a_boil", "pour"] },
        b: { type: "sse", url: URL, enabledTools: ["*"], auth: "oauth" },
      },
    },
    mcp: {
      servers: {
        c: { transport: "streamable-http", url: URL, toolFilter: { exclude: ["drop_*"] } },
        d: { command: "d", workingDirectory: "/srv", env: { CUPS: 2, HOT: true }, enabled: false },
      },
    },
  });
  expect(servers).toEqual({
    a: { type: "http", url: URL, enabledTools: ["boil", "pour"] },
    b: { type: "sse", url: URL },
    c: { type: "http", url: URL, disabledTools: ["drop_*"] },
    d: { command: "d", cwd: "/srv", env: { CUPS: "2", HOT: "true" }, disabled: true },
  });
  expect(codes).toEqual([]);
});

test("translates an editor's variables", async () => {
  const args = ["${workspaceFolder}${/}a", "${userHome}", "${CUPS:-2}"];
  const env = { A: "${env:KIND}", API_KEY: "${input:tea-key}" };
  const servers = { pot: { command: "pot", args, env, envFile: ".env" } };
  const here = await imported(".vscode/mcp.json", { servers });
  expect(here.servers.pot).toEqual({
    command: "pot",
    args: ["${workspaceFolder}/a", "${userHome}", "${CUPS:-2}"],
    env: { A: "${KIND:-}", API_KEY: "${TEA_KEY}" },
    envFile: ".env",
  });
  expect(here.codes).toEqual(["mcp/input-replaced"]);

  const there = await imported("shed/.cursor/mcp.json", { mcpServers: servers });
  expect(there.servers.pot).toMatchObject({ cwd: "shed", envFile: "shed/.env" });
  expect(there.servers.pot.args[0]).toBe(`${join(there.cwd, "shed")}/a`);
});

test("takes Claude Code's entries for each project, and this project's win", async () => {
  const { servers, codes } = await imported("home/.claude.json", (cwd) => ({
    mcpServers: { pot: { command: "user" }, urn: { command: "user" } },
    projects: {
      [cwd]: { mcpServers: { pot: { command: "here" } }, disabledMcpServers: ["urn"] },
      [join(cwd, "shed")]: { mcpServers: { urn: { command: "shed" }, cup: { command: "shed" } } },
      [join(cwd, "idle")]: { allowedTools: [] },
    },
  }));
  expect(servers).toEqual({
    pot: { command: "here" },
    urn: { command: "user", disabled: true },
    cup: { command: "shed", cwd: "shed" },
  });
  expect(codes).toEqual(["mcp/duplicate-server"]);
});

test("a bad entry costs only itself, and odd names are made legal", async () => {
  const { servers, codes } = await imported(
    "a.json",
    `{"mcpServers": {"My Pot": {"command": "a"}, "__proto__": {"command": "b"}, "茶": {"command": "c"},
      "ws": {"type": "ws", "url": "ws://127.0.0.1:1"}, "ask": {"command": "\${command:pick}"},
      "sc": {"command": "sc", "args": ["serve"]}}}`,
  );
  expect(Object.keys(servers)).toEqual(["my-pot", "proto", "茶"]);
  expect(codes).toEqual([
    ...["mcp/renamed", "mcp/renamed", "mcp/invalid-settings", "mcp/invalid-settings"],
    "mcp/self-reference",
  ]);
});

test("lists tools, copies no secret, and is the same the second time", async () => {
  const withToken = (token, ...flags) => ({ ...kettle(...flags), env: { KETTLE_TOKEN: token } });
  const mcpServers = {
    a: withToken("hush-one"),
    b: withToken("hush-two", "--broken"),
    c: withToken("hush-one"),
    off: { ...kettle(), disabled: true },
  };
  const first = await imported("a.json", { mcpServers }, { connect: true });
  expect(["a", "b", "c"].map((name) => first.servers[name].env.KETTLE_TOKEN)).toEqual([
    "${KETTLE_TOKEN}",
    "${B_KETTLE_TOKEN}",
    "${KETTLE_TOKEN}",
  ]);
  expect(Object.keys(first.state.lock)).toEqual(["a", "c"]);
  expect(first.codes).toContain("mcp/connect-failed");
  expect(JSON.stringify(first)).not.toContain("hush");
  expect(startedIn(first.cwd)).toHaveLength(3);

  const second = await imported("a.json", { mcpServers }, { state: first.state });
  expect(second.state).toEqual(first.state);
  expect(new Set(second.changes.map(({ status }) => status))).toEqual(new Set(["unchanged"]));
});

test("keeps a server of the same name, and its variable, unless forced", async () => {
  const mine = { command: "mine", env: { API_KEY: "${API_KEY}" } };
  const state = { servers: { pot: mine }, lock: {} };
  const file = { mcpServers: { pot: POT, urn: { command: "urn", env: { API_KEY: "hush" } } } };
  const kept = await imported("a.json", file, { state });
  expect(kept.servers).toEqual({
    pot: mine,
    urn: { command: "urn", env: { API_KEY: "${URN_API_KEY}" } },
  });
  expect(kept.codes[0]).toBe("mcp/name-taken");
  const forced = await imported("a.json", file, { state, force: true, only: ["pot"] });
  expect(forced.servers).toEqual({ pot: POT });
});

test.for([
  ['{\n"mcpServers": {"a": {"env": {"KEY": hush}}}}', { code: "mcp/invalid-json", line: 2 }],
  ["", { code: "mcp/invalid-json" }],
  ["[]", { code: "mcp/nothing-to-import" }],
  ['{"mcpServers": {}}', { code: "mcp/nothing-to-import" }],
  [Buffer.from("\uFEFF{}", "utf16le"), { code: "file/not-utf8" }],
])("refuses %j", async ([content, expected]) => {
  const { diagnostic } = await imported("a.json", content).catch((error) => error);
  expect(diagnostic).toMatchObject(expected);
  expect(diagnostic.message).not.toContain("hush");
});
