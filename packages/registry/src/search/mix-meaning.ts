/** The share of a mixed score that comes from meaning. */
const MEANING = 0.3;
/** How many of the closest plugins gain from their meaning. */
const NEIGHBOURS = 500;
/** Texts that have nothing to do with each other stay below this. */
const LEAST_SIMILARITY = 0.15;

/**
 * Mixes similarities into word scores. Each model has a range of its own, so a similarity counts by
 * where it lies between the closest plugin's and that of an unrelated one.
 */
export function mixMeaning(words: Float32Array, similarities: ArrayLike<number>): Float32Array {
  // `NaN` is sorted last.
  const sorted = new Float32Array(similarities).sort();
  const known = sorted.subarray(0, sorted.findLastIndex((value) => !Number.isNaN(value)) + 1);
  const closest = known.at(-1) ?? 0;
  const furthest = known.length > 1 ? known[Math.max(known.length - NEIGHBOURS, 0)] : undefined;
  const unrelated = Math.max(furthest ?? 0, LEAST_SIMILARITY);
  const bestByWords = words.reduce((a, b) => Math.max(a, b), 0) || 1;
  return words.map((score, position) => {
    const byWords = score / bestByWords;
    const similarity = similarities[position] ?? Number.NaN;
    // A plugin that has no vector yet is not at a disadvantage.
    if (Number.isNaN(similarity)) return byWords;
    const byMeaning = similarity > unrelated ? (similarity - unrelated) / (closest - unrelated) : 0;
    return (1 - MEANING) * byWords + MEANING * byMeaning;
  });
}
