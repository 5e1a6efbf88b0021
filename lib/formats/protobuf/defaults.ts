import type { Json } from '@/lib/model/json'
import { base64Of, integerJson } from './json-values'
import { parseInteger } from './scalars'
import { optionOf, type Field, type Option } from './types'

/** A whole number for integers, booleans and enums. */
export type DefaultValue = bigint | number | string

const NON_FINITE = new Map(Object.entries({ inf: Infinity, '-inf': -Infinity, nan: NaN, '-nan': NaN }))

function parseDefault({ type }: Field, { value, isString }: Option): DefaultValue | undefined {
  if (type.kind === 'message' || isString !== (type.name === 'string' || type.name === 'bytes')) return undefined
  if (isString) return value
  if (type.kind === 'enum') {
    const named = type.values.find(({ name }) => name === value)
    return named && BigInt(named.number)
  }
  if (type.name === 'bool') return value === 'true' ? 1n : value === 'false' ? 0n : undefined
  const integer = parseInteger(value)
  if (type.range)
    return integer !== undefined && integer >= type.range.min && integer <= type.range.max ? integer : undefined
  const number = Number(integer ?? value)
  return Number.isNaN(number) ? NON_FINITE.get(value) : number
}

/** What a reader takes a scalar or enum field to be when it is absent. Undefined if the default is invalid. */
export function defaultOf(field: Field): DefaultValue | undefined {
  const { type } = field
  const option = optionOf(field, 'default')
  if (option) return parseDefault(field, option)
  if (type.kind === 'message') return undefined
  if (type.kind === 'enum') return BigInt(type.values[0]?.number ?? 0)
  return type.range ? 0n : type.name === 'string' || type.name === 'bytes' ? '' : 0
}

export function defaultJson(field: Field): Json | undefined {
  const value = defaultOf(field)
  if (typeof value === 'bigint') return integerJson(field.type, value)
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value)
  return value !== undefined && field.type.name === 'bytes' ? base64Of(value) : value
}
