// Which values a type takes: those of the JSON encoding, and JavaScript's own bigint, Uint8Array and Date.
import { isJsonObject } from '@/lib/model/json'
import { countOf } from './logical-types'
import type { AvroType, Branch, CollectionType, RecordType, UnionType } from './types'

const BYTES = /^[\0-\xff]*$/
const NON_FINITE: unknown[] = ['NaN', 'Infinity', '-Infinity']

export function isHolder(type: AvroType): type is RecordType | CollectionType {
  return type.kind === 'record' || type.kind === 'array' || type.kind === 'map'
}

export function isScalar(value: unknown): boolean {
  return typeof value !== 'object' || value === null || value instanceof Uint8Array || value instanceof Date
}

export function canHold(type: Branch, value: unknown): boolean {
  return isHolder(type) && !isScalar(value) && Array.isArray(value) === (type.kind === 'array')
}

export function fitsScalar(type: Branch, value: unknown): boolean {
  switch (type.kind) {
    case 'string':
      return typeof value === 'string'
    case 'null':
      return value === null
    case 'boolean':
      return typeof value === 'boolean'
    case 'int':
    case 'long': {
      // As a double, the largest long is rounded up to 2^63.
      if (typeof value === 'number')
        return type.kind === 'int' ? value === (value | 0) : Number.isInteger(value) && Math.abs(value) <= 2 ** 63
      const count = value instanceof Date ? countOf(type.logical, value) : value
      return typeof count === 'bigint' && count === BigInt.asIntN(type.kind === 'int' ? 32 : 64, count)
    }
    case 'float':
    case 'double':
      return typeof value === 'number' || NON_FINITE.includes(value)
    case 'enum':
      return typeof value === 'string' && type.symbols.has(value)
    case 'bytes':
    case 'fixed': {
      const isBytes = value instanceof Uint8Array || (typeof value === 'string' && BYTES.test(value))
      return isBytes && (type.kind !== 'fixed' || value.length === type.size)
    }
    default:
      return false
  }
}

/** Whether a reader gets back the same JavaScript value. */
function keeps({ kind }: Branch, value: unknown): boolean {
  if (typeof value === 'string') return kind === 'string' || kind === 'enum'
  return kind !== 'float' || Math.fround(value as number) === value
}

/** The first branch that keeps the value as it is, and else the first that takes it. */
export function scalarBranch({ branches }: UnionType, value: unknown): Branch | undefined {
  let taker: Branch | undefined
  for (const branch of branches) {
    if (!fitsScalar(branch, value)) continue
    if (keeps(branch, value)) return branch
    taker ??= branch
  }
  return taker
}

/** The branch that an object names by its only key, as in `{"string": "a"}`. */
export function markedBranch(union: UnionType, value: unknown): Branch | undefined {
  const keys = isJsonObject(value) ? Object.keys(value) : []
  const [key = 'null'] = keys
  return keys.length === 1 && key !== 'null' ? union.branchesByKey.get(key) : undefined
}
