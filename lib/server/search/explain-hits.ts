import { closest, distance } from 'fastest-levenshtein'
import type { Catalog } from '@/lib/model/catalog'
import { fieldsOf, type ListedField } from './listing'
import { type Hit, MOST_TYPOS } from './search-catalog'
import type { SearchIndex } from './search-index'
import { type Query, renameFields } from './search-query'
import { squashed, termsOf, wordsOf } from './spelling'

/** The fields that a squashed name or path means. */
function named(fields: ListedField[], name: string): ListedField[] {
  return fields.filter(
    ({ spelling, path }) => name.endsWith(spelling) && (name === spelling || name === squashed(path)),
  )
}

function hasTag({ tags }: ListedField, wanted: string[] | undefined): boolean {
  return wanted?.some((tag) => tags.some((own) => squashed(own) === tag)) ?? true
}

/** The fields for which a hit was found. */
export function fieldsOfHit(catalog: Catalog, { resource, terms }: Hit, { text, filters }: Query): ListedField[] {
  const all = fieldsOf(catalog, resource)
  const tags = filters.get('tag')
  const asked = filters.get('field')?.flatMap((name) => named(all, name))
  if (asked) return [...new Set(asked)].filter((field) => hasTag(field, tags))

  const exact = text ? named(all, squashed(text)) : []
  if (exact.length > 0) return exact
  const isByName = wordsOf(text).every((word) => squashed(resource.name).includes(squashed(word)))
  const candidates = isByName ? [] : all
  const hasTerm = (written = ''): boolean => termsOf(written).some((term) => terms.has(term.toLowerCase()))
  let near = candidates.filter(({ spelling }) => terms.has(spelling))
  if (near.length === 0) near = candidates.filter(({ name }) => hasTerm(name))
  if (near.length === 0 && !hasTerm(resource.description))
    near = candidates.filter(({ description }) => hasTerm(description))
  return near.length === 0 && tags ? all.filter((field) => hasTag(field, tags)) : near
}

/** `field:` is exact, so that its answer can be relied on. This is the query with the nearest names that exist. */
export function respelled({ fieldNames }: SearchIndex, typed: string): string | undefined {
  let isRespelled = false
  const query = renameFields(typed, (name) => {
    const nearest = closest(squashed(name), ['', ...fieldNames.keys()])
    const typos = distance(squashed(name), nearest)
    if (!nearest || typos === 0 || typos > MOST_TYPOS) return name
    isRespelled = true
    return fieldNames.get(nearest) ?? name
  })
  return isRespelled ? query : undefined
}
