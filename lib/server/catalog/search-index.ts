import { setImmediate } from 'node:timers/promises'
import MiniSearch from 'minisearch'
import { inspectVersion } from '@/lib/formats/catalog-schemas'
import type { Field } from '@/lib/formats/format'
import type { Catalog } from '@/lib/model/catalog'
import { keyOf, type ResourceKey } from '@/lib/model/keys'
import type { Resource } from '@/lib/model/resource'
import { schemasOfEvent } from '@/lib/model/topology'
import type { CatalogStore } from './store'

export interface Hit {
  resource: Resource
  /** The payload field that the query names. */
  field?: Field
}

const WEIGHTS = { name: 4, fields: 3, description: 1 }
const KIND_WEIGHTS: Partial<Record<Resource['kind'], number>> = { Event: 2, Schema: 0.7 }
const SLICE_MILLISECONDS = 8

/** `orderId`, `order_id` and `order-id` are one name. */
function squashed(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
}

function wordsOf(text: string): string[] {
  return text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean)
}

/** Each word, and each name as a whole. */
function termsOf(text: string): string[] {
  return text.split(/[\s./]+/).flatMap((name) => {
    const words = wordsOf(name)
    return words.length > 1 ? [...words, squashed(name)] : words
  })
}

function fieldsOf(catalog: Catalog, resource: Resource): Field[] {
  const schemas =
    resource.kind === 'Event' ? schemasOfEvent(resource) : resource.kind === 'Schema' ? [resource.name] : []
  return schemas.flatMap((name) => inspectVersion(catalog, name)?.fields ?? [])
}

/** Names, descriptions and fields. It catches up with the catalog in short slices, so that other requests keep flowing. */
export class SearchIndex {
  private readonly index = new MiniSearch({ fields: Object.keys(WEIGHTS), tokenize: termsOf })
  private readonly stale = new Set<ResourceKey>()
  private refreshing?: Promise<void>

  constructor(private readonly store: CatalogStore) {
    store.onAdvance(({ entries }, { catalog }) => {
      for (const { resource } of entries) {
        const events = resource.kind === 'Schema' ? catalog.dependentsOf(keyOf(resource), 'Event') : []
        for (const changed of [resource, ...events]) this.stale.add(keyOf(changed))
      }
      void this.refresh()
    })
  }

  async search(query: string, limit: number): Promise<Hit[]> {
    await this.refresh()
    const { catalog } = this.store.known
    const options = {
      boost: WEIGHTS,
      prefix: true,
      fuzzy: (term: string) => (term.length > 3 ? 0.2 : false),
      combineWith: 'AND' as const,
      boostDocument: (key: string) => KIND_WEIGHTS[key.slice(0, key.indexOf('/')) as Resource['kind']] ?? 1,
    }
    // The query as one name, or else word by word.
    const asOneName = { queries: [squashed(query)], boostTerm: () => 3 }
    const results = this.index.search(
      { combineWith: 'OR', queries: [asOneName, { ...options, queries: [query], tokenize: wordsOf }] },
      options,
    )

    return results.slice(0, limit).flatMap(({ id, match }) => {
      const resource = catalog.byKey(id as ResourceKey)
      if (!resource) return []
      const terms = Object.keys(match).filter((term) => match[term]?.includes('fields'))
      const fields = terms.length > 0 ? fieldsOf(catalog, resource) : []
      const named = fields.find(({ name, path }) => [name, path].some((text) => squashed(text) === squashed(query)))
      const isByName = Object.values(match).some((places) => places.includes('name'))
      return {
        resource,
        field: named ?? (isByName ? undefined : fields.find(({ name }) => terms.includes(squashed(name)))),
      }
    })
  }

  private refresh(): Promise<void> {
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
      const fields = [...new Set(fieldsOf(catalog, resource).map(({ name }) => name))].join(' ')
      this.index.add({ id: key, name: resource.name, description: resource.description, fields })
    }
  }
}
