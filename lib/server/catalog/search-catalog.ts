import { closest, distance } from 'fastest-levenshtein'
import type { Catalog } from '@/lib/model/catalog'
import { type Kind, KINDS } from '@/lib/model/keys'
import { SECTIONS } from '@/lib/model/page-paths'
import type { Resource } from '@/lib/model/resource'
import { schemasOfEvent } from '@/lib/model/topology'
import { FACETS, fieldsOf, type ListedField, listingOf, listingsOf, payloadOf } from './listing'
import { type Match, type SearchIndex, termsOf } from './search-index'
import { type Query, renameFields, squashed } from './search-query'

export interface Hit {
  resource: Resource
  terms?: Match['terms']
}

const KIND_ORDER = [...new Set<Kind>(['Event', 'Channel', 'Service', 'Schema', ...KINDS])]
const MOST_TYPOS = 2

const namings = new WeakMap<ListedField[], Map<string, ListedField[]>>()

/** The fields that a squashed name or path means. */
function named(fields: ListedField[], name: string): ListedField[] {
  let byName = namings.get(fields)
  if (!byName) {
    namings.set(fields, (byName = new Map()))
    for (const field of fields) {
      for (const key of new Set([field.name, field.path].map(squashed))) {
        if (!byName.get(key)?.push(field)) byName.set(key, [field])
      }
    }
  }
  return byName.get(name) ?? []
}

function hasTag({ tags }: ListedField, wanted: string[] | undefined): boolean {
  return wanted?.some((tag) => tags.some((own) => squashed(own) === tag)) ?? true
}

/** A resource has to have every `field:`, and one value of each other filter. With `field:`, a tag is that field's. */
function filterOf(catalog: Catalog, { filters }: Query): (resource: Resource) => boolean {
  const kinds = KINDS.filter((kind) =>
    filters.get('kind')?.some((wanted) => wanted === squashed(kind) || wanted === SECTIONS[kind]),
  )
  const facets = FACETS.filter((facet) => filters.has(facet))
  const carries = (resource: Resource, name: string): boolean =>
    (resource.kind === 'Event' ? schemasOfEvent(resource) : resource.kind === 'Schema' ? [resource.name] : []).some(
      (schema) => named(payloadOf(catalog, schema).fields, name).some((field) => hasTag(field, filters.get('tag'))),
    )
  return (resource) =>
    (!filters.has('kind') || kinds.includes(resource.kind)) &&
    facets.every((facet) =>
      listingOf(catalog, resource).facets[facet].some((value) => filters.get(facet)?.includes(squashed(value))),
    ) &&
    (filters.get('field') ?? []).every((name) => carries(resource, name))
}

/** The best first; with filters alone, by kind and name. Typos are forgiven only where the words as typed find nothing. */
export function searchCatalog(catalog: Catalog, index: SearchIndex, query: Query): Hit[] {
  const passes = filterOf(catalog, query)
  if (!squashed(query.text)) {
    if (query.filters.size === 0) return []
    return KIND_ORDER.flatMap((kind) => listingsOf(catalog, kind).filter(({ resource }) => passes(resource)))
  }
  for (let typos = 0; typos <= MOST_TYPOS; typos++) {
    const matches = index.match(query.text, typos)
    if (matches.length === 0) continue
    return matches.flatMap(({ key, terms }) => {
      const resource = catalog.byKey(key)
      return resource && passes(resource) ? { resource, terms } : []
    })
  }
  return []
}

/** The fields for which a hit was found. */
export function fieldsOfHit(catalog: Catalog, { resource, terms = {} }: Hit, { text, filters }: Query): ListedField[] {
  const all = fieldsOf(catalog, resource)
  const tags = filters.get('tag')
  const asked = filters.get('field')?.flatMap((name) => named(all, name))
  if (asked) return [...new Set(asked)].filter((field) => hasTag(field, tags))

  const exact = text ? named(all, squashed(text)) : []
  if (exact.length > 0) return exact
  const inFields = Object.keys(terms).filter((term) => terms[term]?.includes('fields') && !terms[term].includes('name'))
  const whole = all.filter(({ name }) => inFields.includes(squashed(name)))
  const near =
    whole.length > 0
      ? whole
      : all.filter(({ name }) => termsOf(name).some((term) => inFields.includes(term.toLowerCase())))
  return near.length === 0 && tags ? all.filter((field) => hasTag(field, tags)) : near
}

/** `field:` is exact, so that its answer can be relied on. This is the query with the nearest names that exist. */
export function respelled(catalog: Catalog, typed: string): string | undefined {
  const names = new Set(
    catalog.all('Schema').flatMap(({ name }) => payloadOf(catalog, name).fields.map(({ name: field }) => field)),
  )
  const spellings = new Map(Array.from(names, (name) => [squashed(name), name]))
  let isRespelled = false
  const query = renameFields(typed, (name) => {
    const nearest = closest(squashed(name), ['', ...spellings.keys()])
    const typos = distance(squashed(name), nearest)
    if (!nearest || typos === 0 || typos > MOST_TYPOS) return name
    isRespelled = true
    return spellings.get(nearest) ?? name
  })
  return isRespelled ? query : undefined
}
