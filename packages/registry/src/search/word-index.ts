import type { Entry } from "../entries/entry.js";
import { FIELDS, type Field } from "./fields.js";
import { termsOfWord, wordsOf } from "./language/terms.js";
import { THESAURUS_WORDS } from "./language/thesaurus.js";
import { Vocabulary } from "./vocabulary.js";

/** A quick cut into pieces that hold whole words. `wordsOf` then reads each distinct piece once. */
const PIECE = /[a-zA-Z0-9\u00c0-\u1fff\u3005\u3040-\ud7ff\uf900-\ufdff\uff10-\uffdc]+/g;
/** BM25's `k1` and `b`: how soon repeats of a term stop counting, and how much a long text is discounted. */
const SATURATION = 1;
const LENGTH_DISCOUNT = 0.8;
/** A field counts as at least this share of its usual length. */
const SHORTEST_FIELD = 0.4;
/** A term in a skill's instructions alone counts as this share of a use. */
const MENTION = 0.3;
/** Every term counts as used by this share of the plugins, so that a very rare one does not decide alone. */
const BASE_USES = 0.001;

/** The plugins that have a term, by their positions, and how strongly each has it, from 0 to 1. */
export interface Postings {
  readonly plugins: number[];
  readonly strengths: number[];
  /** How many have it in a summary field. */
  inSummaries: number;
}

interface Term extends Postings {
  /** Its weighted count in the plugin that is being added. */
  count: number;
  lastInSummary: number;
}

interface Piece {
  readonly words: readonly string[];
  readonly terms: readonly Term[];
  isInVocabulary: boolean;
}

/** Which plugins have each term, weighted by field as in BM25F. */
export class WordIndex {
  readonly size: number;
  readonly vocabulary = new Vocabulary();
  readonly #terms = new Map<string, Term>();

  constructor(entries: readonly Entry[]) {
    this.size = entries.length;
    const pieces = new Map<string, Piece>();
    for (const [position, entry] of entries.entries()) this.#add(entry, position, pieces);
    for (const word of THESAURUS_WORDS) this.vocabulary.add(word);
  }

  get(term: string): Postings | undefined {
    return this.#terms.get(term);
  }

  /** BM25's inverse document frequency. */
  rarity({ plugins, inSummaries }: Postings): number {
    const uses = inSummaries + MENTION * (plugins.length - inSummaries) + BASE_USES * this.size;
    return Math.log(1 + (this.size + 1) / (uses + 0.5));
  }

  #add(entry: Entry, position: number, pieces: Map<string, Piece>): void {
    const found: Term[] = [];
    for (const field of FIELDS) {
      const terms = this.#read(field.textOf(entry), field, pieces);
      const excess = Math.max(terms.length / field.usualLength, SHORTEST_FIELD) - 1;
      const weight = field.weight / (1 + LENGTH_DISCOUNT * excess);
      for (const term of terms) {
        if (term.count === 0) found.push(term);
        term.count += weight;
        if (field.isSummary && term.lastInSummary !== position) {
          term.lastInSummary = position;
          term.inSummaries++;
        }
      }
    }
    for (const term of found) {
      term.plugins.push(position);
      term.strengths.push(term.count / (term.count + SATURATION));
      term.count = 0;
    }
  }

  #read(text: string, { isSummary }: Field, pieces: Map<string, Piece>): Term[] {
    const terms: Term[] = [];
    for (const spelling of text.match(PIECE) ?? []) {
      let piece = pieces.get(spelling);
      if (!piece) {
        piece = this.#newPiece(spelling);
        pieces.set(spelling, piece);
      }
      if (isSummary && !piece.isInVocabulary) {
        piece.isInVocabulary = true;
        for (const word of piece.words) this.vocabulary.add(word);
      }
      for (const term of piece.terms) terms.push(term);
    }
    return terms;
  }

  #newPiece(spelling: string): Piece {
    const words = wordsOf(spelling);
    const terms = words.flatMap(termsOfWord).map((text) => {
      const term = this.#terms.get(text) ?? newTerm();
      this.#terms.set(text, term);
      return term;
    });
    return { words, terms, isInVocabulary: false };
  }
}

function newTerm(): Term {
  return { plugins: [], strengths: [], inSummaries: 0, count: 0, lastInSummary: -1 };
}
