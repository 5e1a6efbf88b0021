import { closest, distance } from 'fastest-levenshtein'
import type { Catalog } from '@/lib/model/catalog'
import { type Kind, KINDS } from '@/lib/model/keys'
import { SECTIONS } from '@/lib/model/page-paths'
import type { Resource } from '@/lib/model/resource'
import { schemasOfEvent } from '@/lib/model/topology'
import { FACETS, fieldsOf, inOrderOfName, type ListedField, listingOf, payloadOf } from './listing'
import type { Match, SearchIndex } from './search-index'
import { type Query, renameFields } from './search-query'
import { squashed, termsOf, wordsOf } from './spelling'

export interface Hit {
  resource: Resource
  terms?: Match['terms']
}

const KIND_ORDER = [...new Set<Kind>(['Event', 'Channel', 'Service', 'Schema', ...KINDS])]
const MOST_TYPOS = 2

/** The fields that a squashed name or path means. */
function named(fields: ListedField[], name: string): ListedField[] {
  return fields.filter(
    ({ spelling, path }) => name.endsWith(spelling) && (name === spelling || name === squashed(path)),
  )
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
    return KIND_ORDER.flatMap((kind) =>
      inOrderOfName(catalog, kind)
        .filter(passes)
        .map((resource) => ({ resource })),
    )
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
  const isByName = wordsOf(text).every((word) => squashed(resource.name).includes(squashed(word)))
  const inFields = isByName ? [] : Object.keys(terms).filter((term) => terms[term]?.includes('fields'))
  const whole = all.filter(({ spelling }) => inFields.includes(spelling))
  const near =
    whole.length > 0
      ? whole
      : all.filter(({ name }) => termsOf(name).some((term) => inFields.includes(term.toLowerCase())))
  return near.length === 0 && tags ? all.filter((field) => hasTag(field, tags)) : near
}

/** `field:` is exact, so that its answer can be relied on. This is the query with the nearest names that exist. */
export function respelled(catalog: Catalog, typed: string): string | undefined {
  const fields = catalog.all('Schema').flatMap(({ name }) => payloadOf(catalog, name).fields)
  const spellings = new Map(fields.map(({ spelling, name }) => [spelling, name]))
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
