import { type Kind, KINDS } from '@/lib/model/keys'
import type { Resource } from '@/lib/model/resource'
import { labelsWanted, nameLabel } from './labels'
import { EMPTY, type SearchIndex } from './search-index'
import type { Query } from './search-query'
import { squashed, wordsOf } from './spelling'

export interface Hit {
  resource: Resource
  /** The indexed words that the query matched, here or elsewhere. */
  terms: ReadonlySet<string>
}

export interface Found {
  /** How many of each kind match. */
  counts: Map<Kind, number>
  best: Hit[]
}

export const MOST_TYPOS = 2

const KIND_ORDER = [...new Set<Kind>(['Event', 'Channel', 'Service', 'Schema', ...KINDS])]
const KIND_WEIGHTS = KINDS.map((kind) => (kind === 'Event' ? 2 : kind === 'Schema' ? 0.7 : 1))

function sumWhereBothMatch(sums: Float32Array, more: Float32Array): Float32Array {
  for (let slot = 0; slot < sums.length; slot++) {
    const sum = sums[slot] ?? 0
    const score = more[slot] ?? 0
    sums[slot] = sum > 0 && score > 0 ? sum + score : 0
  }
  return sums
}

function addTo(asOneName: Float32Array, byWord: Float32Array): void {
  for (let slot = 0; slot < byWord.length; slot++) asOneName[slot] = 3 * (asOneName[slot] ?? 0) + (byWord[slot] ?? 0)
}

/** The query as one name, or else word by word. */
function scoresOf(index: SearchIndex, text: string, typos: number, terms: Set<string>): Float32Array {
  const slots = index.slots.length
  const scores = index.text.scores(squashed(text), typos, slots, terms)
  const words = [...new Set(wordsOf(text).map((word) => word.toLowerCase()))]
  const byWord = wordsOf(text).length > 1 ? words.map((word) => index.text.scores(word, typos, slots, terms)) : []
  if (byWord.length > 0) addTo(scores, byWord.reduce(sumWhereBothMatch))
  for (const slot of index.slotsLabelled(nameLabel(text))) scores[slot] = 100 * (scores[slot] ?? 0)
  return scores
}

/** Keeps the highest few, without sorting all that are offered. */
class Best {
  private kept: [score: number, slot: number][] = []
  private floor = 0

  constructor(private readonly most: number) {}

  offer(score: number, slot: number): void {
    if (score > this.floor && this.kept.push([score, slot]) > 2 * this.most) this.floor = this.settle().at(-1)?.[0] ?? 0
  }

  settle(): [score: number, slot: number][] {
    return (this.kept = this.kept.sort(([first], [second]) => second - first).slice(0, this.most))
  }
}

/** Slots, and for each position in `KINDS` how many match. */
interface Ranking {
  best: number[]
  counts: Int32Array
}

function rankByName(index: SearchIndex, passing: Uint8Array, most: number, only?: Kind): Ranking {
  const counts = new Int32Array(KINDS.length)
  const { kinds } = index
  for (let slot = 0; slot < passing.length; slot++) {
    const kind = kinds[slot] ?? EMPTY
    if (passing[slot] && kind !== EMPTY) counts[kind] = (counts[kind] ?? 0) + 1
  }
  const best: number[] = []
  for (const kind of only ? [only] : KIND_ORDER) {
    const end = Math.min(most, best.length + (counts[KINDS.indexOf(kind)] ?? 0))
    for (const { slot } of best.length < end ? index.inOrderOfName(kind) : []) {
      if (passing[slot] && best.push(slot) === end) break
    }
  }
  return { best, counts }
}

/** Absent where nothing has a score, whether or not it would pass. */
function rankByScore(
  { kinds }: SearchIndex,
  scores: Float32Array,
  passing: Uint8Array,
  most: number,
  only?: Kind,
): Ranking | undefined {
  const counts = new Int32Array(KINDS.length)
  const weights = KIND_WEIGHTS.map((weight, position) => (KINDS[position] === (only ?? KINDS[position]) ? weight : 0))
  const best = new Best(most)
  let isFound = false
  for (let slot = 0; slot < scores.length; slot++) {
    const score = scores[slot] ?? 0
    const kind = kinds[slot] ?? EMPTY
    if (score === 0 || kind === EMPTY) continue
    isFound = true
    if (!passing[slot]) continue
    counts[kind] = (counts[kind] ?? 0) + 1
    best.offer(score * (weights[kind] ?? 0), slot)
  }
  return isFound ? { best: best.settle().map(([, slot]) => slot), counts } : undefined
}

/** The best first; with filters alone, by kind and name. Typos are forgiven only where the words as typed find nothing. */
export function searchCatalog(index: SearchIndex, query: Query, most: number, only?: Kind): Found {
  const passing = index.matching(labelsWanted(query))
  const terms = new Set<string>()
  const hasWords = squashed(query.text) !== ''
  let ranking = !hasWords && query.filters.size > 0 ? rankByName(index, passing, most, only) : undefined
  for (let typos = 0; hasWords && typos <= MOST_TYPOS; typos++) {
    ranking ??= rankByScore(index, scoresOf(index, query.text, typos, terms), passing, most, only)
  }
  const counts = KINDS.map((kind, position) => [kind, ranking?.counts[position] ?? 0] as const)
  const listings = ranking?.best.flatMap((slot) => index.slots[slot] ?? []) ?? []
  return {
    counts: new Map(counts.filter(([, count]) => count > 0)),
    best: listings.map(({ resource }) => ({ resource, terms })),
  }
}
