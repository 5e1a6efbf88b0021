// Which documents hold which words. A query fills one array of scores, and builds nothing for each document that it
// matches, so a word that half the catalog has costs about as much as a rare one.

import { LRUCache } from 'lru-cache'
import SearchableMap from 'minisearch/SearchableMap'
import { termsOf } from './spelling'

/** How much a word counts in each part of a document, and how many words that part usually has. */
const PARTS = {
  name: { boost: 4, usualLength: 5 },
  fields: { boost: 3, usualLength: 25 },
  description: { boost: 1, usualLength: 15 },
  fieldDescriptions: { boost: 0.5, usualLength: 100 },
}
/** The names or words in each part. */
export type Document = Record<keyof typeof PARTS, Iterable<string>>

/** A posting is one small integer: the document's slot times this, plus the word's weight there. */
const WEIGHTS = 256
const SHORTEST_WITH_TYPOS = 4
const REMEMBERED_NAMES = 20_000

/** BM25+: repeats count for less and less, and a long text for less than a short one. */
function weightOf(count: number, length: number, { boost, usualLength }: (typeof PARTS)['name']): number {
  return 10 * boost * (0.5 + (2.2 * count) / (count + 1.2 * (0.3 + (0.7 * length) / usualLength)))
}

interface Term {
  postings: number[]
  /** In the part, and in the document, that is being added. Otherwise both are 0. */
  count: number
  weight: number
}

export class TextIndex {
  /** A tree, which finds prefixes and near spellings. */
  private readonly vocabulary = new SearchableMap<Term>()
  /** A catalog writes the same names and words over and over, and taking them apart is most of indexing. */
  private readonly termsByName = new LRUCache<string, Term[]>({ max: REMEMBERED_NAMES })

  add(slot: number, document: Document): void {
    const inDocument: Term[] = []
    for (const [name, part] of Object.entries(PARTS)) {
      const inPart: Term[] = []
      for (const written of document[name as keyof Document]) {
        for (const term of this.termsIn(written)) if (term.count++ === 0) inPart.push(term)
      }
      for (const term of inPart) {
        if (term.weight === 0) inDocument.push(term)
        term.weight += weightOf(term.count, inPart.length, part)
        term.count = 0
      }
    }
    for (const term of inDocument) {
      term.postings.push(slot * WEIGHTS + Math.min(Math.ceil(term.weight), WEIGHTS - 1))
      term.weight = 0
    }
  }

  /** Each slot's score for a word, or a longer or misspelt form of it. The terms that matched are added to `matched`. */
  scores(word: string, typos: number, slots: number, matched: Set<string>): Float32Array {
    const scores = new Float32Array(slots)
    const count = (term: string, { postings }: Term, closeness: number): void => {
      matched.add(term)
      const factor = closeness * Math.log(1 + (slots - postings.length + 0.5) / (postings.length + 0.5))
      for (const posting of postings) {
        const slot = (posting / WEIGHTS) | 0
        const score = factor * (posting - slot * WEIGHTS)
        if (score > (scores[slot] ?? 0)) scores[slot] = score
      }
    }
    for (const [term, held] of this.vocabulary.atPrefix(word)) {
      count(term, held, term === word ? 1 : (0.375 * term.length) / (1.3 * term.length - 0.3 * word.length))
    }
    if (typos === 0 || word.length < SHORTEST_WITH_TYPOS) return scores
    for (const [term, [held, wrong]] of this.vocabulary.fuzzyGet(word, typos)) {
      count(term, held, (0.45 * term.length) / (term.length + wrong))
    }
    return scores
  }

  /** Asking beforehand takes most of the work out of `add`. */
  termsIn(written: string): Term[] {
    let terms = this.termsByName.get(written)
    if (terms) return terms
    const fresh = (): Term => ({ postings: [], count: 0, weight: 0 })
    terms = termsOf(written).map((term) => this.vocabulary.fetch(term.toLowerCase(), fresh))
    this.termsByName.set(written, terms)
    return terms
  }
}
