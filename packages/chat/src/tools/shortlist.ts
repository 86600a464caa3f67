import { stringifyExactJson } from "@sc/core/exact-json";
import { type CatalogTool, type Gateway, type JsonObject, pluginKind } from "@sc/core/lite";
import type { Offer } from "../prompt/offer.js";
import { aliasOf, groupTypedTools, strongHits, type Wanted } from "../prompt/typed-tools.js";
import { fromPage } from "../wording.js";
import { pageNotes } from "./page-notes.js";

const HITS = 8;
const MAX_REMEMBERED = 8;

/** The tools worth offering by name: those that match the question, or that the model has found or used. */
export class Shortlist {
  readonly #gateway: Gateway;
  #matches: Wanted[] = [];
  #wanted: Wanted[] = [];
  #used: Wanted[] = [];

  constructor(gateway: Gateway) {
    this.#gateway = gateway;
  }

  /** Starts afresh for a new question. Used tools stay, since a follow-up may not name them again. */
  async startFrom(question: string): Promise<void> {
    this.#matches = await this.#search(question);
    // A match with no tool stands for all of a plugin's, which would crowd out the used ones.
    const first = this.#matches.slice(0, 2).filter(({ tool }) => tool);
    this.#wanted = [...first, ...this.#used, ...this.#matches];
  }

  /** Groups of tools, best first. */
  offers(): Offer[][] {
    return groupTypedTools(this.#wanted, this.#gateway.tools());
  }

  /** What the page of the best matching skill says about the question, if that skill has tools. */
  async notesOn(question: string): Promise<string | undefined> {
    const plugin = this.#matches[0]?.plugin;
    const definitions = this.#gateway
      .tools()
      .filter((tool) => tool.plugin === plugin)
      .map(({ name, description, parameters }) => [name, description, parameters]);
    if (!plugin || pluginKind(plugin) !== "skill" || definitions.length === 0) return undefined;
    const { output: page } = await this.#gateway.ext_skill({ plugin, file: "SKILL.md" });
    const notes = pageNotes(page, question, stringifyExactJson(definitions));
    return notes ? fromPage(notes) : undefined;
  }

  /** The tool that has this exported name or alias. */
  find(name: string): CatalogTool | undefined {
    const tools = this.#gateway.tools();
    const named = tools.find(({ exportedName }) => exportedName === name);
    return named ?? tools.find((tool) => aliasOf(tool) === name);
  }

  /** Puts first the tools of a page that the model has read. */
  afterReading(plugin: string): void {
    this.#prefer([...this.#matches.filter((hit) => hit.plugin === plugin), { plugin }]);
  }

  /** Puts first the tools that a call has found or used. */
  async afterCall(name: string, { query, plugin, tool }: JsonObject): Promise<void> {
    if (name === "ext_search" && typeof query === "string") {
      return this.#prefer(await this.#search(query));
    }
    const used = this.#gateway
      .tools()
      .filter((other) =>
        name === "ext_call"
          ? other.plugin === plugin && other.name === tool
          : other.exportedName === name,
      )
      .map((other) => ({ plugin: other.plugin, tool: other.name }));
    this.#used = [...used, ...this.#used].slice(0, MAX_REMEMBERED);
    // A typed tool is offered already, and a new order would invalidate the server's cached prompt.
    if (name === "ext_call") this.#prefer(used);
  }

  #prefer(wanted: readonly Wanted[]): void {
    this.#wanted = [...wanted, ...this.#wanted];
  }

  async #search(query: string): Promise<Wanted[]> {
    return strongHits(await this.#gateway.ext_search({ query, limit: HITS }));
  }
}
