import { once } from "node:events";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished, vi } from "vitest";
import { isolatedEnv, SC, startSc } from "../../../../test/support/cli.js";

/** Starts `sc serve --http 0`, and gives its process and address. */
export async function startHttp(args, options) {
  const child = startSc(["serve", "--http", "0", ...args], options);
  const exited = once(child, "exit");
  onTestFinished(async () => void (child.kill() && (await exited)));
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  const url = await vi.waitUntil(() => /http:\S+\/mcp/.exec(stderr)?.[0], 30_000);
  return { child, url, stderr: () => stderr };
}

/** The SDK's own client, connected to a real `sc serve`. */
export async function connect(kind, args, { cwd, env = {} }) {
  const onChanged = vi.fn();
  const listChanged = { tools: { autoRefresh: false, debounceMs: 0, onChanged } };
  const client = new Client({ name: "test", version: "1" }, { listChanged });
  const { transport, stderr } = await (kind === "http" ? overHttp : overStdio)(args, cwd, env);
  onTestFinished(() => client.close());
  await client.connect(transport);

  async function call(name, input = {}) {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    return { isError, text: content.map((block) => block.text ?? block.type).join("\n") };
  }
  const names = async () => (await client.listTools()).tools.map(({ name }) => name);
  return { client, call, names, onChanged, stderr, pid: transport.pid };
}

async function overHttp(args, cwd, env) {
  const { url, stderr } = await startHttp(args, { cwd, env: { ...env, SC_SERVE_TOKEN: "hush" } });
  const requestInit = { headers: { authorization: "Bearer hush" } };
  return { transport: new StreamableHTTPClientTransport(new URL(url), { requestInit }), stderr };
}

function overStdio(args, cwd, env) {
  const launch = { command: process.execPath, args: [SC, "serve", ...args], cwd };
  const transport = new StdioClientTransport({
    ...launch,
    env: isolatedEnv(cwd, env),
    stderr: "pipe",
  });
  let stderr = "";
  transport.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  return { transport, stderr: () => stderr };
}

/** The same client, connected to a server in Node with nothing between them. */
export async function connectDirectly(args, cwd) {
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd, stderr: "ignore" }),
  );
  return client;
}
