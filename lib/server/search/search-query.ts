import { FACETS } from './listing'
import { squashed } from './spelling'

const FILTERS = ['kind', 'field', ...FACETS] as const
export type FilterName = (typeof FILTERS)[number]

export interface Query {
  /** What is left once the filters are taken out. */
  text: string
  /** Each filter's values, squashed. */
  filters: Map<FilterName, string[]>
}

const FILTER = new RegExp(`(?<=^|\\s)(${FILTERS.join('|')}):(?:"([^"]*)"?|(\\S*))`, 'gi')

/** A filter that has no value yet, as while it is being typed, is left out. */
export function parseQuery(typed: string): Query {
  const filters: Query['filters'] = new Map()
  const text = typed.replace(FILTER, (_, written: string, quoted?: string, bare?: string) => {
    const name = written.toLowerCase() as FilterName
    const value = squashed(quoted ?? bare ?? '')
    if (value) filters.set(name, [...(filters.get(name) ?? []), value])
    return ''
  })
  return { text: text.trim(), filters }
}

/** The query with each `field:` value passed through `rename`. */
export function renameFields(typed: string, rename: (name: string) => string): string {
  return typed.replace(FILTER, (whole, name: string, quoted?: string, bare?: string) => {
    if (name.toLowerCase() !== 'field') return whole
    const value = rename(quoted ?? bare ?? '')
    return /\s/.test(value) ? `field:"${value}"` : `field:${value}`
  })
}
