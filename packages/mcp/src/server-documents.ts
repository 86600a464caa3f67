import {
  type CallContext,
  type CallResult,
  callFailure,
  type Documents,
  didYouMean,
  type JsonObject,
  type PromptInfo,
  type ReadOptions,
  type ResourceInfo,
} from "@sc/core/lite";
import type { RemoteServer } from "./client/remote-server.js";
import { type LockedServer, MOST_LOCKED_RESOURCES } from "./settings/lock.js";
import { isText, objectsIn } from "./settings/lock-documents.js";
import type { ServerSettings } from "./settings/server-settings.js";

const MOST_LINKS = 1000;
const SCHEME = /^[a-z][a-z\d+.-]*:/i;

/** One server's resources and prompts: listed from its lock entry, and read from the server. */
export class ServerDocuments implements Documents {
  readonly #name: string;
  readonly #locked: Pick<LockedServer, "resources" | "prompts">;
  readonly #reach: () => Promise<RemoteServer>;
  /** A server that is limited to some tools offers only the resources that those link to. */
  readonly #isLimited: boolean;
  /** The URIs that its results have linked to, the latest last. */
  readonly #links = new Set<string>();

  constructor(
    name: string,
    { enabledTools = ["*"] }: ServerSettings,
    locked: LockedServer,
    reach: () => Promise<RemoteServer>,
  ) {
    this.#name = name;
    this.#isLimited = !enabledTools.includes("*");
    this.#locked = this.#isLimited ? {} : locked;
    this.#reach = reach;
  }

  resources(): readonly ResourceInfo[] {
    return this.#locked.resources ?? [];
  }

  prompts(): readonly PromptInfo[] {
    return this.#locked.prompts ?? [];
  }

  mayHave(uri: string): boolean {
    const isPartial = this.resources().length >= MOST_LOCKED_RESOURCES;
    const isLike = (known: ResourceInfo) => {
      const start = isPartial ? SCHEME.exec(known.uri)?.[0] : known.uri.split("{")[0];
      return (isPartial || known.isTemplate) && start && uri.startsWith(start);
    };
    return this.#links.has(uri) || this.resources().some(isLike);
  }

  async readResource(uri: string, options?: ReadOptions): Promise<JsonObject[]> {
    return (await this.#reach()).readResource(uri, options);
  }

  async getPrompt(
    name: string,
    args: JsonObject = {},
    options?: ReadOptions,
  ): Promise<JsonObject[]> {
    return (await this.#reach()).getPrompt(name, args, options);
  }

  rememberLinks({ content }: CallResult): void {
    for (const { type, uri } of objectsIn(content)) {
      if (type !== "resource_link" || !isText(uri)) continue;
      this.#links.delete(uri);
      this.#links.add(uri);
    }
    for (const oldest of this.#links) {
      if (this.#links.size <= MOST_LINKS) break;
      this.#links.delete(oldest);
    }
  }

  /** Answers `ext_skill({plugin, file})`. A model may also give a prompt's or a resource's bare name. */
  async read(file: string, context: CallContext): Promise<CallResult> {
    if (this.#isLimited && !this.#links.has(file)) {
      const message = `"enabledTools" limits the MCP server "${this.#name}" to some tools, and the resources that they link to.`;
      return callFailure("call/not-offered", message);
    }
    if (file === "resources") return (await this.#reach()).showResourceList(context);

    const [, name, query] = /^(?:prompts?[:/]\/*)?([^?]*)\??(.*)$/s.exec(file) ?? [];
    const prompt = this.prompts().find((known) => known.name === name);
    if (prompt) return this.#showPrompt(prompt, new URLSearchParams(query), context);

    const uri = this.resources().find((known) => known.name === file)?.uri ?? file;
    if (SCHEME.test(uri) && !/^prompt:(?!\/)/.test(uri)) {
      return (await this.#reach()).showResource(uri, context);
    }
    const known = [
      ...this.resources().map((resource) => resource.uri),
      ...this.prompts().map((other) => `prompt:${other.name}`),
    ];
    const message = `The MCP server "${this.#name}" has no resource or prompt "${file}".`;
    return callFailure(
      "file/not-found",
      `${message}${didYouMean(file, known)} Its page lists them.`,
    );
  }

  async #showPrompt(prompt: PromptInfo, query: URLSearchParams, context: CallContext) {
    const required = (prompt.arguments ?? []).filter((arg) => arg.required).map(({ name }) => name);
    if (required.some((name) => !query.has(name))) {
      const example = `prompt:${prompt.name}?${required.map((name) => `${name}=…`).join("&")}`;
      return callFailure("call/invalid-arguments", `This prompt needs arguments: "${example}".`);
    }
    return (await this.#reach()).showPrompt(prompt.name, Object.fromEntries(query), context);
  }
}
