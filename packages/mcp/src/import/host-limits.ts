// Hosts turn servers and tools off in places other than a server's own entry.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Diagnosed, type Diagnostic, ScError } from "@sc/core/lite";
import { readJsonFile } from "../settings/read-json-file.js";
import { type HostFile, listAt, objectAt } from "./read-host-file.js";

/** What a host keeps from its model, of one server. */
export interface Limits {
  readonly disabled?: boolean;
  readonly enabledTools?: readonly string[];
  readonly disabledTools?: readonly string[];
}

/** The function that gives each server's limits, by its name in the file. */
export function readLimits(file: HostFile, home: string): Diagnosed<(server: string) => Limits> {
  const { host, document } = file;
  if (host === "opencode")
    return { value: (name) => opencodeLimits(document, name), diagnostics: [] };
  const { value: settings, diagnostics } = claudeSettings(file, home);
  const [allowed, excluded] = [
    listAt(document, "mcp", "allowed"),
    listAt(document, "mcp", "excluded"),
  ];
  const off = [...excluded, ...settings.flatMap((each) => listAt(each, "disabledMcpjsonServers"))];
  const denied = settings.flatMap((each) => listAt(each, "permissions", "deny")).map(String);

  function limitsOf(name: string): Limits {
    const prefix = `mcp__${name.replace(/[^\w-]/g, "_")}`;
    const isAllowed = allowed.length === 0 || allowed.includes(name);
    return {
      disabled: !isAllowed || off.includes(name) || denied.includes(prefix),
      disabledTools: afterPrefix(denied, `${prefix}__`),
    };
  }
  return { value: limitsOf, diagnostics };
}

/** The file itself and, for a project's `.mcp.json`, the settings of Claude Code that govern it. */
function claudeSettings({ path, document }: HostFile, home: string): Diagnosed<unknown[]> {
  if (basename(path) !== ".mcp.json") return { value: [document], diagnostics: [] };
  const diagnostics: Diagnostic[] = [];
  function read(...parts: string[]): unknown {
    try {
      return existsSync(join(...parts)) ? readJsonFile(join(...parts)) : undefined;
    } catch (error) {
      if (!ScError.is(error)) throw error;
      const hint = "Any server or tool that this file turns off is imported as on.";
      diagnostics.push({ ...error.diagnostic, severity: "warning", hint });
      return undefined;
    }
  }
  const project = dirname(path);
  const value = [
    document,
    read(project, ".claude", "settings.json"),
    read(project, ".claude", "settings.local.json"),
    read(home, ".claude", "settings.json"),
    objectAt(read(home, ".claude.json"), "projects", project),
  ];
  return { value, diagnostics };
}

/** opencode calls a tool `<server>_<tool>`, and switches tools by such names and by globs. */
function opencodeLimits(document: unknown, name: string): Limits {
  const prefix = `${name.replace(/[^\w-]/g, "_")}_`;
  const rules = Object.entries({
    ...objectAt(document, "tools"),
    ...objectAt(document, "permission"),
  });
  const isOff = (rule: unknown) => rule === false || rule === "deny";
  const off = rules.flatMap(([glob, rule]) => (isOff(rule) ? glob : []));
  const on = rules.flatMap(([glob, rule]) => (isOff(rule) ? [] : glob));
  const coversAll = (glob: string) => glob.endsWith("*") && prefix.startsWith(glob.slice(0, -1));
  const disabledTools = afterPrefix(
    off.filter((glob) => !coversAll(glob)),
    prefix,
  );
  // Of the rules that cover the whole server, the last one counts.
  const isAllOff = isOff(rules.findLast(([glob]) => coversAll(glob))?.[1]);
  const enabledTools = afterPrefix(
    on.filter((glob) => !coversAll(glob)),
    prefix,
  );
  return isAllOff ? { enabledTools, disabledTools } : { disabledTools };
}

function afterPrefix(names: readonly string[], prefix: string): string[] {
  return names.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
}
