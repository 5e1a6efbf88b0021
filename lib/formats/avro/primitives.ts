import type { Json } from '@/lib/model/json'
import { PRIMITIVE_KINDS, type Branch, type PrimitiveType, type UnionType } from './types'

// These are shared by all schemas, so that most fields cost no allocation and compare by identity.

export const PRIMITIVES: ReadonlyMap<Json | undefined, PrimitiveType> = new Map(
  PRIMITIVE_KINDS.map((kind) => [kind, { kind, logical: undefined }]),
)

export const NULL = PRIMITIVES.get('null') as PrimitiveType

const OPTIONALS = new Map<Json | undefined, UnionType>(
  [...PRIMITIVES.values()]
    .filter((type) => type !== NULL)
    .map((type) => {
      const branchesByKey = new Map<string, Branch>().set('null', NULL).set(type.kind, type)
      return [type.kind, { kind: 'union', branches: [NULL, type], branchesByKey }]
    }),
)

/** The type of `"string"` or `["null", "string"]`, for any primitive. */
export function commonType(json: Json | undefined): PrimitiveType | UnionType | undefined {
  if (typeof json === 'string') return PRIMITIVES.get(json)
  return Array.isArray(json) && json.length === 2 && json[0] === 'null' ? OPTIONALS.get(json[1]) : undefined
}
