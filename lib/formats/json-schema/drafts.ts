import type { Json } from '@/lib/model/json'
import { JSON_SCHEMA_DRAFTS, type JsonSchemaDraft } from '@/lib/model/schema-terms'

/** Drafts as numbers, so that "since" is a comparison. */
export const Draft = { 'draft-04': 4, 'draft-06': 6, 'draft-07': 7, '2019-09': 2019, '2020-12': 2020 } as const

export function draftNamed(uri: Json | undefined): JsonSchemaDraft | undefined {
  if (typeof uri !== 'string') return undefined
  if (uri.includes('draft-05')) return 'draft-04'
  if (uri.includes('spec.openapis.org/oas/3.1')) return '2020-12'
  return JSON_SCHEMA_DRAFTS.find((draft) => uri.includes(draft))
}

/** The first draft that knows each keyword. Earlier ones ignore it. */
export const INTRODUCED = new Map<string, JsonSchemaDraft>([
  ['const', 'draft-06'],
  ['contains', 'draft-06'],
  ['propertyNames', 'draft-06'],
  ['if', 'draft-07'],
  ['dependentRequired', '2019-09'],
  ['dependentSchemas', '2019-09'],
  ['minContains', '2019-09'],
  ['maxContains', '2019-09'],
  ['unevaluatedItems', '2019-09'],
  ['unevaluatedProperties', '2019-09'],
  ['$recursiveRef', '2019-09'],
  ['prefixItems', '2020-12'],
  ['$dynamicRef', '2020-12'],
])
