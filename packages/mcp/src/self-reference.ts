import { resolve } from "node:path";
import { expectArgument, isObject, type JsonObject, ScError } from "@sc/core/lite";
import { CHAIN_VARIABLE, parseChain, projectId, selfReference } from "./serve-chain.js";
import { type McpOptions, resolveOptions, type Surroundings } from "./settings/options.js";
import { readJsonFile } from "./settings/read-json-file.js";
import { readSettings, type ServerSettings } from "./settings/server-settings.js";
import { fillVariables } from "./settings/variables.js";

/** `sc`, its script or its package, as one word of a command. */
const LAUNCHER = /(^|[\\/])sc(\.js|\.cmd)?$|^@sc\/cli(@|$)/;

/**
 * Throws `mcp/self-reference` if serving this project would mean serving itself: because one of its
 * servers leads back to it, or because it was started by one of them.
 */
export function checkServable(state: { readonly servers: JsonObject }, options: McpOptions = {}) {
  expectArgument("state.servers", state?.servers, "an object");
  const { servers } = state;
  const where = resolveOptions(options);
  if (parseChain(where.env[CHAIN_VARIABLE]).includes(projectId(where.configFile))) {
    throw new ScError("mcp/self-reference", "`sc serve` was started as one of its own servers.", {
      file: where.configFile,
      hint: "Remove that server from the project, or give it another with `--config FILE`.",
    });
  }
  for (const [name, settings] of usableServers(servers)) refuseSelfReference(name, settings, where);
}

/** Finds what the settings alone show. The rest is caught when a server is reached. */
export function refuseSelfReference(name: string, settings: ServerSettings, where: Surroundings) {
  if (projectsBehind(settings, where, new Set()).has(projectId(where.configFile))) {
    throw selfReference(name);
  }
}

function projectsBehind(settings: ServerSettings, where: Surroundings, found: Set<string>) {
  const configFile = servedConfig(settings, where);
  if (configFile === undefined || found.has(projectId(configFile))) return found;
  found.add(projectId(configFile));
  const config = unlessRefused(() => readJsonFile(configFile));
  for (const [, inner] of usableServers(isObject(config) ? config.mcpServers : undefined)) {
    projectsBehind(inner, resolveOptions({ ...where, configFile }), found);
  }
  return found;
}

/** The `sc.json` that a server serves, if its command is recognisably `sc serve` on this machine. */
function servedConfig(settings: ServerSettings, where: Surroundings): string | undefined {
  if (!("command" in settings)) return undefined;
  const { command, args = [], cwd = "." } = fillVariables(settings, where).filled;
  // Under any other program, such as ssh or docker, the paths may be another machine's.
  const isShell = /(^|\/)(ba|z|da)?sh$/.test(command) && /^[\w ./@=-]*$/.test(args[1] ?? "?");
  const words = isShell
    ? (args[1] ?? "").split(/ +/).filter((w) => w !== "exec")
    : [command, ...args];
  const isLocal = /(^|[\\/])(node|npx|pnpm|pnpx|yarn|bunx?|env)(\.exe|\.cmd)?$/.test(
    words[0] ?? "",
  );
  const start = words.findIndex((word) => LAUNCHER.test(word));
  if (start < 0 || (start > 0 && !isLocal) || !words.includes("serve", start)) return undefined;

  const flags = words.slice(start).flatMap((word) => word.split(/(?<=^--config)=/));
  const config = flags.includes("--config") ? flags[flags.indexOf("--config") + 1] : undefined;
  return resolve(where.baseDir, cwd, config ?? "sc.json");
}

function usableServers(servers: unknown): [string, ServerSettings][] {
  return Object.entries(isObject(servers) ? servers : {}).flatMap(([name, entry]) => {
    const settings = unlessRefused(() => readSettings(name, entry));
    return settings && !settings.disabled ? [[name, settings]] : [];
  });
}

/** An unreadable file is skipped here. `sc serve` reports it when it tries to load it. */
function unlessRefused<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (ScError.is(error)) return undefined;
    throw error;
  }
}
