import { toPointer } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import { invalid } from '../errors'

/** What JSON has no form for: a bigint, a Uint8Array, a Date, or a number that is not finite. */
export type Native = bigint | Uint8Array | Date | number

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
}

/**
 * A copy made of plain objects and arrays, without undefined members. `convert` gives the format's own form of a native
 * value, or undefined if it has none. Unlike `JSON.stringify`, this refuses what it would have to change or drop.
 */
export function plainValue(root: unknown, convert: (value: Native) => unknown): unknown {
  const path: PropertyKey[] = ['data']
  const refuse = (message: string): never => {
    throw invalid(toPointer(path), message)
  }
  const member = (key: PropertyKey, value: unknown): unknown => {
    path.push(key)
    const copied = copy(value)
    path.pop()
    return copied
  }
  const copy = (value: unknown): unknown => {
    if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
      return value
    if (typeof value === 'bigint' || typeof value === 'number' || value instanceof Uint8Array || value instanceof Date)
      return convert(value) ?? refuse(`${String(value)} cannot be written in this format.`)
    if (typeof value !== 'object')
      return refuse(`Expected a value, but found ${value === undefined ? '' : 'a '}${typeof value}.`)
    if (path.length > LIMITS.nesting) return refuse(`Nesting is limited to ${LIMITS.nesting} levels.`)
    if (Array.isArray(value) || value instanceof Set) return Array.from(value, (item, index) => member(index, item))
    if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer || value instanceof Promise)
      return refuse(`Expected a value, but found a ${value.constructor.name}.`)
    const written = 'toJSON' in value && typeof value.toJSON === 'function' ? value.toJSON() : value
    if (typeof written !== 'object' || written === null || Array.isArray(written)) return copy(written)
    const entries: [unknown, unknown][] = written instanceof Map ? [...written] : Object.entries(written)
    return Object.fromEntries(
      entries.flatMap(([key, inner]) => (inner === undefined ? [] : [[key, member(String(key), inner)]])),
    )
  }
  return copy(root)
}

/** The text that the JSON encodings share for dates and bytes. */
export function textOf(value: Date | Uint8Array): string | undefined {
  return value instanceof Date ? (value.toJSON() ?? undefined) : asBuffer(value).toString('base64')
}
