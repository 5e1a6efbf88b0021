// Which documents hold which words. A query fills one array of scores, and builds nothing for each document that it
// matches, so a word that half the catalog has costs about as much as a rare one.

import SearchableMap from 'minisearch/SearchableMap'
import { termsOf } from './spelling'

/** How much a word counts in each part of a document, and how many words that part usually has. */
const PARTS = {
  name: { boost: 4, usualLength: 5 },
  fields: { boost: 3, usualLength: 25 },
  description: { boost: 1, usualLength: 15 },
}
export type Document = Partial<Record<keyof typeof PARTS, string>>

/** A posting is one small integer: the document's slot times this, plus the word's weight there. */
const WEIGHTS = 256
const SHORTEST_WITH_TYPOS = 4

/** BM25+: repeats count for less and less, and a long text for less than a short one. */
function weightOf(count: number, length: number, { boost, usualLength }: (typeof PARTS)['name']): number {
  return 10 * boost * (0.5 + (2.2 * count) / (count + 1.2 * (0.3 + (0.7 * length) / usualLength)))
}

export class TextIndex {
  private readonly postings = new Map<string, number[]>()
  /** The same lists again, in a tree that finds prefixes and near spellings. */
  private readonly vocabulary = new SearchableMap<number[]>()

  add(slot: number, document: Document): void {
    const weights = new Map<string, number>()
    for (const [name, part] of Object.entries(PARTS)) {
      const terms = termsOf(document[name as keyof Document] ?? '')
      const counts = new Map<string, number>()
      for (const term of terms) counts.set(term.toLowerCase(), (counts.get(term.toLowerCase()) ?? 0) + 1)
      for (const [term, count] of counts)
        weights.set(term, (weights.get(term) ?? 0) + weightOf(count, counts.size, part))
    }
    for (const [term, weight] of weights) {
      const posting = slot * WEIGHTS + Math.min(Math.ceil(weight), WEIGHTS - 1)
      if (this.postings.get(term)?.push(posting)) continue
      const list = [posting]
      this.postings.set(term, list)
      this.vocabulary.set(term, list)
    }
  }

  /** Each slot's score for a word, or a longer or misspelt form of it. The terms that matched are added to `matched`. */
  scores(word: string, typos: number, slots: number, matched: Set<string>): Float32Array {
    const scores = new Float32Array(slots)
    const count = (term: string, list: number[], closeness: number): void => {
      matched.add(term)
      const factor = closeness * Math.log(1 + (slots - list.length + 0.5) / (list.length + 0.5))
      for (const posting of list) {
        const slot = Math.trunc(posting / WEIGHTS)
        scores[slot] = Math.max(scores[slot] ?? 0, factor * (posting % WEIGHTS))
      }
    }
    for (const [term, list] of this.vocabulary.atPrefix(word)) {
      count(term, list, term === word ? 1 : (0.375 * term.length) / (1.3 * term.length - 0.3 * word.length))
    }
    if (typos === 0 || word.length < SHORTEST_WITH_TYPOS) return scores
    for (const [term, [list, wrong]] of this.vocabulary.fuzzyGet(word, typos)) {
      count(term, list, (0.45 * term.length) / (term.length + wrong))
    }
    return scores
  }
}
