import type { ServerSettings } from "@sc/mcp";
import { misuse } from "./misuse.js";

/** The options of `sc mcp add` that describe the server. */
export interface ServerFlags {
  readonly env?: readonly string[];
  readonly cwd?: string;
  readonly url?: string;
  readonly header?: readonly string[];
  readonly sse?: boolean;
  readonly description?: string;
}

/** No message here quotes what was typed, since that may be a secret. */
export function settingsFromFlags(words: readonly string[], flags: ServerFlags): ServerSettings {
  const isAddress = !flags.url && words.length === 1 && /^https?:\/\//i.test(words[0] ?? "");
  const url = isAddress ? words[0] : flags.url;
  const [command, ...args] = isAddress ? [] : words;
  const { description } = flags;

  if (url && !command) {
    if (flags.env || flags.cwd) throw misuse("--env and --cwd are for a command. Use --header.");
    const headers = Object.fromEntries((flags.header ?? []).map(readHeader));
    return { type: flags.sse ? "sse" : "http", url, headers, description };
  }
  if (url || !command) throw misuse("Give either a command, after --, or --url.");
  if (flags.header || flags.sse) throw misuse("--header and --sse are for --url. Use --env.");
  const env = Object.fromEntries((flags.env ?? []).map(readVariable));
  return { command, args, env, cwd: flags.cwd, description };
}

function readHeader(text: string): [string, string] {
  const [, name, value] = /^\s*([\w-]+)\s*[:=](.*)$/s.exec(text) ?? [];
  if (!name || value === undefined) throw misuse('--header takes "Name: value".');
  return [name, value.trim()];
}

function readVariable(text: string): [string, string] {
  const [, name, value] = /^([A-Za-z_]\w*)(?:=(.*))?$/s.exec(text) ?? [];
  if (!name) throw misuse("--env takes NAME, or NAME=value.");
  return [name, value ?? `\${${name}}`];
}
