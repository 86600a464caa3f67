import { compareText, type SearchHit } from "@sc/core/lite";
import type { Entry } from "../entries/entry.js";
import type { CallPolicy } from "../entries/policy.js";
import { gistOf } from "./fields.js";
import { mixMeaning } from "./mix-meaning.js";
import { areNearCopies } from "./near-copies.js";
import { PluginNames } from "./plugin-names.js";
import { rankTools } from "./rank-tools.js";
import { type Concept, type Query, readQuery } from "./read-query.js";
import { KnownReadiness } from "./readiness.js";
import { scoreWords } from "./score-words.js";
import { WordIndex } from "./word-index.js";

/** How many more plugins than were asked for are considered, since some may be copies. */
const SPARE_MATCHES = 100;
const MOST_EXAMINED = 10;
/** Each further copy of a skill, or tool of a plugin, scores this share of the one before. */
const NEXT_COPY_SHARE = 0.1;
const NEXT_TOOL_SHARE = 0.4;

export type Accept = (entry: Entry) => boolean;

interface Match {
  readonly entry: Entry;
  readonly score: number;
}

/** Ranks a fixed set of plugins by words, by meaning if the policy can, and by whether they can run. */
export class SearchIndex {
  readonly #entries: readonly Entry[];
  readonly #policy: CallPolicy;
  readonly #words: WordIndex;
  readonly #readiness: KnownReadiness;
  readonly #names: PluginNames;
  #gists?: readonly string[];

  constructor(entries: readonly Entry[], policy: CallPolicy) {
    this.#entries = entries;
    this.#policy = policy;
    this.#words = new WordIndex(entries);
    this.#names = new PluginNames(entries);
    this.#readiness = new KnownReadiness(entries, policy);
  }

  async search(text: string, limit: number, accept: Accept): Promise<SearchHit[]> {
    const query = readQuery(text, this.#words);
    const scores = await this.#score(text, query);
    this.#names.favour(text, scores);
    const matches = this.#best(scores, limit + SPARE_MATCHES, accept);
    await this.#readiness.learn(matches.slice(0, MOST_EXAMINED).map(({ entry }) => entry));
    const ranked = matches
      .map(({ entry, score }) => ({ entry, score: score * this.#readiness.shareOf(entry) }))
      .sort(byScore);
    return demoteCopies(ranked, limit)
      .flatMap((match) => hitsOf(match, query.concepts))
      .sort((a, b) => b.score - a.score)
      .slice(0, limit);
  }

  async #score(text: string, { concepts, glosses }: Query): Promise<Float32Array> {
    const byWords = scoreWords(concepts, this.#words);
    if (!this.#policy.similarity || !/\p{L}/u.test(text)) return byWords;
    this.#gists ??= this.#entries.map(gistOf);
    // Small models know little but well-spelt English.
    const similarities = await this.#policy.similarity([text, ...glosses].join(" "), this.#gists);
    return similarities ? mixMeaning(byWords, similarities) : byWords;
  }

  /** The `count` accepted plugins with the highest scores, found without sorting them all. */
  #best(scores: Float32Array, count: number, accept: Accept): Match[] {
    let matches: Match[] = [];
    let floor = 0;
    for (let position = 0; position < scores.length; position++) {
      const score = scores[position] as number;
      if (score <= floor) continue;
      const entry = this.#entries[position] as Entry;
      if (!accept(entry) || matches.push({ entry, score }) < 2 * count) continue;
      matches = matches.sort(byScore).slice(0, count);
      floor = matches.at(-1)?.score ?? 0;
    }
    return matches.sort(byScore).slice(0, count);
  }
}

/** The first `limit` matches, once each copy of a better match has been moved down. */
function demoteCopies(ranked: readonly Match[], limit: number): Match[] {
  const originals: { entry: Entry; copies: number }[] = [];
  const matches: Match[] = [];
  for (const { entry, score } of ranked) {
    if (originals.length >= limit) break;
    const original = originals.find((other) => areNearCopies(other.entry, entry));
    if (!original) originals.push({ entry, copies: 0 });
    matches.push({
      entry,
      score: original ? (score * NEXT_COPY_SHARE) / ++original.copies : score,
    });
  }
  return matches.sort(byScore).slice(0, limit);
}

/** The plugin's matching tools, or the plugin itself where no tool stands out. */
function hitsOf({ entry, score }: Match, concepts: readonly Concept[]): SearchHit[] {
  const { plugin, description } = entry;
  const tools = rankTools(entry, concepts);
  if (tools.length === 0) return [{ plugin, description, score: round(score) }];
  return tools.map((tool, rank) => ({
    plugin,
    tool: tool.name,
    description: tool.description,
    score: round(score * NEXT_TOOL_SHARE ** rank),
  }));
}

function byScore(a: Match, b: Match): number {
  return b.score - a.score || compareText(a.entry.plugin, b.entry.plugin);
}

function round(score: number): number {
  return Number(score.toPrecision(4));
}
