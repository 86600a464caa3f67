import { shortName } from "@sc/core/lite";
import MiniSearch from "minisearch";
import { type CallableTool, commandsOf, type Entry } from "../entries/entry.js";
import { termsOf } from "./terms.js";

const FIELD_WEIGHTS = { name: 2, description: 1, tags: 1, tools: 0.5 };
/** A search costs time for each plugin that has one of its terms. */
const MOST_USES = 5000;
const COMMON = 20;
const SHORTEST_PREFIX = 4;
const SHORTEST_MISSPELLING = 5;

/** A plugin that matches a query, with those of its tools that do, the best first. */
export interface Match {
  readonly entry: Entry;
  readonly score: number;
  readonly tools: readonly CallableTool[];
}

interface IndexedTool {
  readonly tool: CallableTool;
  readonly name: readonly string[];
  /** Less what it only repeats of its plugin, which would not tell it from the other tools. */
  readonly description: ReadonlySet<string>;
}

/** Ranks plugins by BM25 over their names, descriptions and tags, and their tools' own words. */
export class SearchIndex {
  readonly #plugins: { entry: Entry; tools: IndexedTool[] }[] = [];
  readonly #uses = new Map<string, number>();
  // Documents and queries arrive as terms already, joined by spaces.
  readonly #index = new MiniSearch({
    fields: Object.keys(FIELD_WEIGHTS),
    tokenize: (terms) => terms.split(" "),
    processTerm: (term) => term,
  });

  constructor(entries: readonly Entry[]) {
    for (const entry of entries) this.#add(entry);
  }

  /** The matches, the best first. */
  *search(query: string): Generator<Match> {
    const results = this.#index.search(this.#tellingTerms(query).join(" "), {
      boost: FIELD_WEIGHTS,
      // A word that many plugins have is a whole word, and widening it would only cost time.
      prefix: (term) => term.length >= SHORTEST_PREFIX && this.#usesOf(term) < COMMON,
      fuzzy: (term) => term.length >= SHORTEST_MISSPELLING && this.#usesOf(term) === 0 && 0.2,
      weights: { prefix: 0.3, fuzzy: 0.6 },
    });
    for (const { id, score, terms } of results) {
      const { entry, tools } = this.#plugins[id] as { entry: Entry; tools: IndexedTool[] };
      yield { entry, score, tools: rankTools(tools, terms) };
    }
  }

  /** The query's terms, less those so common that they would be slow to look up and say least. */
  #tellingTerms(query: string): string[] {
    const rarestFirst = [...new Set(termsOf(query))].sort(
      (a, b) => this.#usesOf(a) - this.#usesOf(b),
    );
    let uses = 0;
    return rarestFirst.filter((term) => {
      const isFirstKnown = uses === 0;
      uses += this.#usesOf(term);
      return isFirstKnown || uses <= MOST_USES;
    });
  }

  #usesOf(term: string): number {
    return this.#uses.get(term) ?? 0;
  }

  #add(entry: Entry): void {
    const { plugin, skill } = entry;
    const name = new Set(termsOf([shortName(plugin), skill?.name, skill?.displayName].join(" ")));
    const description = termsOf(entry.description);
    const tags = new Set(entry.tools.flatMap(({ capabilities }) => capabilities.flatMap(termsOf)));
    const repeated = new Set([...name, ...description]);
    const tools = commandsOf(entry).map((tool) => ({
      tool,
      name: termsOf(tool.name),
      description: new Set(
        termsOf(tool.summary ?? tool.description).filter((term) => !repeated.has(term)),
      ),
    }));
    const toolTerms = new Set(tools.flatMap((tool) => [...tool.name, ...tool.description]));

    for (const term of new Set([...repeated, ...tags, ...toolTerms])) {
      this.#uses.set(term, this.#usesOf(term) + 1);
    }
    this.#index.add({
      id: this.#plugins.push({ entry, tools }) - 1,
      name: [...name].join(" "),
      description: description.join(" "),
      tags: [...tags].join(" "),
      tools: [...toolTerms].join(" "),
    });
  }
}

/** A term in a tool's name counts most, and more the less else that name says. */
function rankTools(tools: readonly IndexedTool[], terms: readonly string[]): CallableTool[] {
  const fitOf = ({ name, description }: IndexedTool) =>
    terms.reduce((fit, term) => {
      const inName = name.includes(term) ? 2 + 1 / name.length : 0;
      return fit + inName + Number(description.has(term));
    }, 0);
  return tools
    .map((indexed) => ({ tool: indexed.tool, fit: fitOf(indexed) }))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit)
    .map(({ tool }) => tool);
}
