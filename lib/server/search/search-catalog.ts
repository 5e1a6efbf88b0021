import { type Kind, KINDS } from '@/lib/model/keys'
import type { Resource } from '@/lib/model/resource'
import { labelsWanted, nameLabel } from './labels'
import type { Indexed, SearchIndex } from './search-index'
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
const KIND_WEIGHTS: Partial<Record<Kind, number>> = { Event: 2, Schema: 0.7 }

/** Tells whether a slot passes every filter. */
function filterOf(index: SearchIndex, query: Query): (slot: number) => boolean {
  const wanted = labelsWanted(query)
  const met = new Uint8Array(index.slots.length)
  for (const [position, labels] of wanted.entries()) {
    for (const label of labels) for (const slot of index.slotsLabelled(label)) if (met[slot] === position) met[slot]++
  }
  return (slot) => met[slot] === wanted.length
}

/** The query as one name, or else word by word. */
function scoresOf(index: SearchIndex, text: string, typos: number, terms: Set<string>): Float32Array {
  const slots = index.slots.length
  const scores = index.text.scores(squashed(text), typos, slots, terms)
  const words = [...new Set(wordsOf(text).map((word) => word.toLowerCase()))]
  const byWord = wordsOf(text).length > 1 ? words.map((word) => index.text.scores(word, typos, slots, terms)) : []
  for (let slot = 0; slot < slots && byWord.length > 0; slot++) {
    let sum = 0
    for (const ofWord of byWord) sum += ofWord[slot] || -Infinity
    scores[slot] = 3 * (scores[slot] ?? 0) + Math.max(sum, 0)
  }
  for (const slot of index.slotsLabelled(nameLabel(text))) scores[slot] = 100 * (scores[slot] ?? 0)
  return scores
}

/** Keeps the highest few, without sorting all that are offered. */
class Best {
  private kept: [score: number, listing: Indexed][] = []
  private floor = 0

  constructor(private readonly most: number) {}

  offer(score: number, listing: Indexed): void {
    if (score > this.floor && this.kept.push([score, listing]) > 2 * this.most)
      this.floor = this.settle().at(-1)?.[0] ?? 0
  }

  settle(): [score: number, listing: Indexed][] {
    return (this.kept = this.kept.sort(([first], [second]) => second - first).slice(0, this.most))
  }
}

/** The best first; with filters alone, by kind and name. Typos are forgiven only where the words as typed find nothing. */
export function searchCatalog(index: SearchIndex, query: Query, most: number, only?: Kind): Found {
  const passes = filterOf(index, query)
  const counts = new Map<Kind, number>()
  const terms = new Set<string>()
  const hitOf = ({ resource }: Indexed): Hit => ({ resource, terms })
  if (!squashed(query.text)) {
    const best = (query.filters.size > 0 ? KIND_ORDER : []).flatMap((kind) => {
      const passing = index.inOrderOfName(kind).filter(({ slot }) => passes(slot))
      if (passing.length > 0) counts.set(kind, passing.length)
      return kind === (only ?? kind) ? passing.slice(0, most) : []
    })
    return { counts, best: best.slice(0, most).map(hitOf) }
  }

  const best = new Best(most)
  for (let typos = 0, isFound = false; typos <= MOST_TYPOS && !isFound; typos++) {
    const scores = scoresOf(index, query.text, typos, terms)
    for (let slot = 0; slot < scores.length; slot++) {
      const listing = scores[slot] ? index.slots[slot] : undefined
      if (!listing) continue
      isFound = true
      if (!passes(slot)) continue
      const { kind } = listing
      counts.set(kind, (counts.get(kind) ?? 0) + 1)
      if (kind === (only ?? kind)) best.offer((scores[slot] ?? 0) * (KIND_WEIGHTS[kind] ?? 1), listing)
    }
  }
  return { counts, best: best.settle().map(([, listing]) => hitOf(listing)) }
}
