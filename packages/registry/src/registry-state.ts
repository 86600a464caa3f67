import { EventEmitter } from "node:events";
import { type CallResult, LIMITS, ScError, type SearchHit } from "@sc/core/lite";
import type { Environment } from "@sc/core/system";
import { matchesPlugin } from "@sc/core/system";
import type { Call, Entry, Language } from "./entries/entry.js";
import { EntryTable } from "./entry-table.js";

export interface CallOptions {
  readonly signal?: AbortSignal;
  /** 60 s by default. */
  readonly timeoutMs?: number;
  /** 64 KiB by default. */
  readonly maxOutputBytes?: number;
  /** Validates and runs nothing. For a script, the result has `argv` and `cwd`. */
  readonly dryRun?: boolean;
  /** The language of an `instructions` page. */
  readonly lang?: Language;
}

export interface DescribeOptions {
  readonly lang?: Language;
  /** A text file inside the skill's folder, to read in place of the page. */
  readonly file?: string;
}

/** The variables that scripts get beyond what their skills declare, by plugin or plugin glob. */
export type PassedVariables = Readonly<Record<string, readonly string[]>>;

/**
 * What a registry, its gateways and its plugins share. Validation, pages and search each need a
 * heavy library, so each is loaded when first asked for.
 */
export class RegistryState {
  readonly events = new EventEmitter().setMaxListeners(0);
  readonly #closing = new Set<Promise<void>>();
  table = new EntryTable();

  constructor(
    readonly environment: Environment,
    readonly passEnv: PassedVariables,
  ) {}

  /** Adds or replaces some plugins and removes others, as one change. */
  update(added: readonly Entry[], removed: readonly Entry[] = []): void {
    if (added.length + removed.length === 0) return;
    this.table = this.table.with(added, removed);
    for (const entry of removed) this.#close(entry);
    const plugins = new Set([...added, ...removed].map(({ plugin }) => plugin));
    this.events.emit("change", [...plugins]);
  }

  /** Removes one tool, or a plugin with the skills that it owns. False if there was none. */
  remove(plugin: string, tool?: string): boolean {
    const entry = this.table.find(plugin, tool);
    if (!entry) return false;
    if (tool === undefined) {
      this.update([], [entry, ...this.table.entries.filter(({ owner }) => owner === entry.plugin)]);
      return true;
    }
    const tools = entry.tools.filter(({ name }) => name !== tool);
    if (tools.length === entry.tools.length) return false;
    // `manual` is nothing but its tools.
    if (tools.length === 0 && entry.plugin === "manual") this.update([], [entry]);
    else this.update([{ ...entry, tools }]);
    return true;
  }

  async call(
    entry: Entry,
    tool: string,
    args: unknown,
    options: CallOptions & Pick<Call, "authorize">,
  ): Promise<CallResult> {
    const { callTool } = await import("./call-tool.js");
    return callTool(tool, args, {
      ...options,
      entry,
      environment: this.environment,
      passEnv: Object.entries(this.passEnv).flatMap(([glob, names]) =>
        matchesPlugin(glob, entry.plugin) ? names : [],
      ),
      timeoutMs: Math.min(options.timeoutMs ?? LIMITS.callMs, LIMITS.longestCallMs),
      maxOutputBytes: options.maxOutputBytes ?? LIMITS.outputBytes,
      lang: options.lang ?? "en",
      dryRun: options.dryRun ?? false,
    });
  }

  async describe(entry: Entry, { lang = "en", file }: DescribeOptions): Promise<string> {
    if (!file) return (await import("./page.js")).renderPage(entry, lang);
    if (!entry.skill?.path) throw new ScError("file/not-found", `${entry.plugin} has no files.`);
    return (await import("./read-skill-file.js")).readSkillFile(entry.skill, file);
  }

  async search(
    query: string,
    limit: number,
    accept?: (entry: Entry) => boolean,
  ): Promise<SearchHit[]> {
    const { searchTable } = await import("./search/search-table.js");
    return searchTable(this.table, query, limit, accept);
  }

  /** Settles when every removed plugin has closed, and only then throws if one of them failed to. */
  async closed(): Promise<void> {
    const closing = [...this.#closing];
    await Promise.allSettled(closing);
    for (const settled of closing) this.#closing.delete(settled);
    await Promise.all(closing);
  }

  #close(entry: Entry): void {
    if (!entry.close) return;
    const closing = entry.close();
    this.#closing.add(closing);
    // One that fails stays in the set, so that `closed` reports it.
    closing.then(
      () => this.#closing.delete(closing),
      () => {},
    );
  }
}
