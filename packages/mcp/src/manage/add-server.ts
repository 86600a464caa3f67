import { type Diagnostic, expectArgument, ScError, slugify } from "@sc/core/lite";
import { refuseSelfReference } from "../self-reference.js";
import { type LockedServer, readLockEntry } from "../settings/lock.js";
import { resolveOptions } from "../settings/options.js";
import { fingerprint, readSettings, type ServerSettings } from "../settings/server-settings.js";
import { listTools } from "./list-tools.js";
import { putServer } from "./put-server.js";
import { unlisted } from "./read-servers.js";
import {
  type ConnectOptions,
  entryOf,
  expectState,
  type McpState,
  type McpUpdate,
} from "./state.js";
import { secretWithholder } from "./withhold-secrets.js";

export interface AddOptions extends ConnectOptions {
  /** False saves the settings without starting or reaching anything. */
  readonly connect?: boolean;
}

export const SERVER_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u;

/**
 * Adds a server, or replaces the one of that name, and lists its tools. A literal secret serves for
 * that one connection and is saved as `${VAR}`. Throws if the server can't be listed, unless
 * all that it needs is a sign-in.
 */
export async function addServer(
  state: McpState,
  name: string,
  given: ServerSettings,
  options: AddOptions = {},
): Promise<McpUpdate> {
  expectState(state);
  expectArgument("name", name, "a string");
  if (!SERVER_NAME.test(name)) {
    const message = "A server's name has up to 64 letters, digits, hyphens, underscores and dots.";
    const hint = /[=:/]/.test(name)
      ? "Its name comes first."
      : `Try "${slugify(name) || "tools"}".`;
    throw new ScError("mcp/invalid-name", message, { hint });
  }
  const where = resolveOptions(options);
  const literal = readSettings(name, given);
  refuseSelfReference(name, literal, where);

  const withhold = secretWithholder(state.servers, [literal], where.env);
  const { settings, values, diagnostics } = withhold(name, literal);
  const listed =
    options.connect === false || settings.disabled
      ? undefined
      : await listTools(name, settings, options, values).catch(untilSignedIn);
  const locked = listed?.value ?? stillLocked(state, name, settings);
  const put = putServer(state, name, settings, locked);
  return {
    state: put.state,
    changes: [put.change],
    diagnostics: [
      ...diagnostics,
      ...(listed?.diagnostics ?? (locked ? [] : [unlisted(name, where)])),
    ],
  };
}

/** A server that only needs a sign-in is worth saving, so that failure becomes a warning. */
export function untilSignedIn(error: unknown): { value: undefined; diagnostics: Diagnostic[] } {
  if (!ScError.is(error) || error.code !== "mcp/sign-in-required") throw error;
  return { value: undefined, diagnostics: [{ ...error.diagnostic, severity: "warning" }] };
}

/** The lock entry that a server already has, if that was made with these settings. */
export function stillLocked(
  state: McpState,
  name: string,
  settings: ServerSettings,
): LockedServer | undefined {
  const locked = readLockEntry(name, entryOf(state.lock, name));
  return locked?.fingerprint === fingerprint(settings) ? locked : undefined;
}
