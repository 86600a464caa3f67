import { expectArgument, ScError } from "@sc/core/lite";
import type { SignInPrompt } from "../auth/sign-in.js";
import type { HttpTarget } from "../client/resolve-target.js";
import { type McpOptions, resolveOptions, type Surroundings } from "../settings/options.js";
import { readSettings } from "../settings/server-settings.js";
import { refreshServers } from "./refresh-servers.js";
import {
  type ConnectOptions,
  expectState,
  type McpState,
  type McpUpdate,
  requireServer,
} from "./state.js";

export interface LoginOptions extends ConnectOptions, SignInPrompt {
  /** For the person to sign in; 5 minutes by default. */
  readonly timeoutMs?: number;
}

const SIGN_IN_MS = 300_000;

/** Signs in with OAuth, stores the tokens in the user's settings folder, and lists the server's tools. */
export async function loginServer(
  state: McpState,
  name: string,
  options: LoginOptions,
): Promise<McpUpdate> {
  expectArgument("options.onLink", options?.onLink, "a function");
  const where = resolveOptions(options);
  const target = await remoteTarget(state, name, where);
  if (!target.address.session) {
    const message = `The MCP server "${target.name}" has its own Authorization header or password.`;
    throw new ScError("mcp/no-sign-in", message, { hint: "Remove that to sign in with OAuth." });
  }
  const { logIn } = await import("../client/log-in.js");
  const { signal, timeoutMs = SIGN_IN_MS } = options;
  await logIn(target, where, options, { signal, timeoutMs });
  return refreshServers(state, [target.name], options);
}

/** Deletes a server's stored tokens. False if there were none. */
export async function logoutServer(
  state: McpState,
  name: string,
  options: McpOptions = {},
): Promise<boolean> {
  const where = resolveOptions(options);
  const { address } = await remoteTarget(state, name, where);
  const { CredentialFile } = await import("../auth/credentials.js");
  const file = new CredentialFile(address.url, where);
  const wasSignedIn = file.read().tokens !== undefined;
  file.delete();
  return wasSignedIn;
}

async function remoteTarget(state: McpState, given: string, where: Surroundings) {
  expectState(state);
  const name = requireServer(state.servers, given);
  const settings = readSettings(name, state.servers[name]);
  if (!("url" in settings)) {
    const message = `The MCP server "${name}" is a program, and only a server with a URL has a sign-in.`;
    throw new ScError("mcp/no-sign-in", message);
  }
  const { resolveTarget } = await import("../client/resolve-target.js");
  const target = resolveTarget(name, settings, where);
  return { ...target, address: target.address as HttpTarget };
}
