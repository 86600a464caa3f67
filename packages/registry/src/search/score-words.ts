import type { Concept } from "./read-query.js";
import type { Postings, WordIndex } from "./word-index.js";

/** A plugin's best term for a concept counts in full, and its other terms for this share. */
const FURTHER_TERMS = 0.1;
/** These two favour a plugin that has many of the query's concepts over one that has a single rare one. */
const COVERAGE_BONUS = 0.15;
const RARITY_POWER = 0.85;

/** Each plugin's score, by position. One that has none of the concepts scores 0. */
export function scoreWords(concepts: readonly Concept[], index: WordIndex): Float32Array {
  const scores = new Float32Array(index.size);
  const best = new Float32Array(index.size);
  const covered = new Uint8Array(index.size);
  for (const concept of concepts) {
    best.fill(0);
    for (const { postings, weight } of weigh(concept, index)) {
      const { plugins, strengths } = postings;
      for (let at = 0; at < plugins.length; at++) {
        const plugin = plugins[at] as number;
        const score = weight * (strengths[at] as number);
        const before = best[plugin] as number;
        const gain = Math.max(score - before, 0) + FURTHER_TERMS * Math.min(score, before);
        scores[plugin] = (scores[plugin] as number) + gain;
        if (before === 0) covered[plugin] = (covered[plugin] as number) + 1;
        if (score > before) best[plugin] = score;
      }
    }
  }
  for (let plugin = 0; plugin < scores.length; plugin++) {
    scores[plugin] =
      (scores[plugin] as number) * (1 + COVERAGE_BONUS * (covered[plugin] as number));
  }
  return scores;
}

/** A rare synonym of a common word says no more than that word, so it is given no more weight. */
function weigh(concept: Concept, index: WordIndex): { postings: Postings; weight: number }[] {
  const terms = [...concept].flatMap(([term, weight]) => {
    const postings = index.get(term);
    return postings ? [{ postings, weight, rarity: index.rarity(postings) }] : [];
  });
  const main = terms.reduce((a, b) => (b.weight > a.weight ? b : a));
  return terms.map(({ postings, weight, rarity }) => ({
    postings,
    weight: weight * Math.min(rarity, main.rarity) ** RARITY_POWER,
  }));
}
