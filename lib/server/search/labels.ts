// A filter is a look-up of labels, such as `owner:billing`. A field's is its bare spelling. Squashed values have no
// space or colon.

import { KINDS } from '@/lib/model/keys'
import { SECTIONS } from '@/lib/model/page-paths'
import { type Facet, FACETS, type ListedField, type Listing } from './listing'
import type { Query } from './search-query'
import { squashed } from './spelling'

export function nameLabel(name: string): string {
  return `name:${squashed(name)}`
}

function facetLabel(facet: Facet, value: string): string {
  return `${facet}:${squashed(value)}`
}

/** For a list's filters, whose values are chosen and not typed. */
export function exactLabel(facet: Facet, value: string): string {
  return `${facet}=${value}`
}

export function labelsOf({ resource, facets }: Listing): string[] {
  const labels = [`kind:${resource.kind}`, nameLabel(resource.name)]
  for (const facet of FACETS)
    for (const value of facets[facet]) labels.push(facetLabel(facet, value), exactLabel(facet, value))
  return labels
}

/** Some may come twice. */
export function fieldLabelsOf({ name, path, spelling, tags }: ListedField): string[] {
  const labels: string[] = []
  for (const known of path === name ? [spelling] : [spelling, squashed(path)]) {
    labels.push(known)
    for (const tag of tags) labels.push(`${known} ${squashed(tag)}`)
  }
  return labels
}

/** A resource has to have one label of each list: every `field:`, and one value of each other filter. With `field:`, a tag is that field's. */
export function labelsWanted({ filters }: Query): string[][] {
  const kinds = KINDS.filter((kind) =>
    filters.get('kind')?.some((wanted) => [squashed(kind), squashed(SECTIONS[kind])].includes(wanted)),
  )
  const tags = filters.get('tag')?.map((tag) => ` ${tag}`) ?? ['']
  return [
    ...(filters.has('kind') ? [kinds.map((kind) => `kind:${kind}`)] : []),
    ...FACETS.flatMap((facet) =>
      filters.has(facet) ? [filters.get(facet)?.map((value) => facetLabel(facet, value)) ?? []] : [],
    ),
    ...(filters.get('field') ?? []).map((name) => tags.map((tag) => name + tag)),
  ]
}
