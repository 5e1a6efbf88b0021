import { setImmediate } from 'node:timers/promises'
import MiniSearch, { type SearchOptions } from 'minisearch'
import { keyOf, type Kind, type ResourceKey, splitKey } from '@/lib/model/keys'
import { fieldsOf } from './listing'
import { squashed, termsOf, wordsOf } from './spelling'
import type { CatalogStore } from './store'

export interface Match {
  key: ResourceKey
  /** For each indexed term that matched, where it stands: in `name`, `fields` or `description`. */
  terms: Record<string, string[]>
}

const WEIGHTS = { name: 4, fields: 3, description: 1 }
const KIND_WEIGHTS: Partial<Record<Kind, number>> = { Event: 2, Schema: 0.7 }
const SLICE_MILLISECONDS = 8

/** Names, descriptions and fields. It catches up with the catalog in short slices, so that other requests keep flowing. */
export class SearchIndex {
  private readonly index = new MiniSearch({
    fields: Object.keys(WEIGHTS),
    tokenize: termsOf,
    storeFields: ['weight', 'wholeName'],
  })
  private readonly stale = new Set<ResourceKey>()
  private refreshing?: Promise<void>

  constructor(private readonly store: Pick<CatalogStore, 'onAdvance' | 'known'>) {
    store.onAdvance(({ entries }, { catalog }) => {
      for (const { resource } of entries) {
        const events = resource.kind === 'Schema' ? catalog.dependentsOf(keyOf(resource), 'Event') : []
        for (const changed of [resource, ...events]) this.stale.add(keyOf(changed))
      }
      void this.catchUp()
    })
  }

  /** The best first. `typos` is how many wrong letters a word may have; two swapped letters count as two. */
  match(text: string, typos: number): Match[] {
    const wholeName = squashed(text)
    const options: SearchOptions = {
      boost: WEIGHTS,
      prefix: true,
      fuzzy: (term) => term.length > 3 && typos,
      combineWith: 'AND',
      boostDocument: (_key, _term, stored) => Number(stored?.weight) * (stored?.wholeName === wholeName ? 100 : 1),
    }
    // The query as one name, or else word by word.
    const asOneName = { queries: [wholeName], boostTerm: () => 3 }
    const byWords = { ...options, queries: [text], tokenize: wordsOf }
    const queries = wordsOf(text).length > 1 ? [asOneName, byWords] : [asOneName]
    return this.index
      .search({ combineWith: 'OR', queries }, options)
      .map(({ id, match }) => ({ key: id as ResourceKey, terms: match }))
  }

  catchUp(): Promise<void> {
    return (this.refreshing ??= this.indexStale().finally(() => (this.refreshing = undefined)))
  }

  private async indexStale(): Promise<void> {
    let sliceEnd = 0
    for (const key of this.stale) {
      if (performance.now() > sliceEnd) {
        await setImmediate()
        sliceEnd = performance.now() + SLICE_MILLISECONDS
      }
      this.stale.delete(key)
      const { catalog } = this.store.known
      const resource = catalog.byKey(key)
      if (this.index.has(key)) this.index.discard(key)
      if (!resource) continue
      this.index.add({
        id: key,
        name: resource.name,
        description: resource.description,
        fields: [...new Set(fieldsOf(catalog, resource).map(({ name }) => name))].join(' '),
        weight: KIND_WEIGHTS[splitKey(key).kind] ?? 1,
        wholeName: squashed(resource.name),
      })
    }
  }
}
