import { parseJson } from '@/lib/formats/json-text'
import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'

// A number that JavaScript would spell differently (2^63, 90.0) travels as a string behind this mark.
// The mark is a noncharacter, which Unicode sets aside for a program's own use.
const MARK = '\uFDD0number:'
const MARKED = /"\uFDD0number:(-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)"/g
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.eE+-]*)/g

/** `value` is what `JSON.parse` made of `text`. In the result, every number keeps its spelling. */
export function withExactNumbers<Value extends Json>(text: string, value: Value): Value {
  let marked = ''
  let copied = 0
  for (const { 1: digits, index } of text.matchAll(STRING_OR_NUMBER)) {
    if (digits === undefined || String(Number(digits)) === digits) continue
    marked += `${text.slice(copied, index)}"${MARK}${digits}"`
    copied = index + digits.length
  }
  return copied === 0 ? value : (JSON.parse((marked + text.slice(copied)).trimStart()) as Value)
}

export function parseExact(text: string): Json | undefined {
  const { value } = parseJson(text, Infinity)
  return value === undefined ? undefined : withExactNumbers(text, value)
}

/** Indented by two spaces, with a final line break. */
export function stringifyExact(value: Json): string {
  return `${JSON.stringify(value, null, 2).replace(MARKED, '$1')}\n`
}

export function asText(value: Json | undefined): string | undefined {
  return typeof value === 'string' && !value.startsWith(MARK) ? value : undefined
}

/** A number or a truth value, also where it is written as `1.0` or `"true"`. */
export function asScalar(value: Json | undefined): Json | undefined {
  return typeof value === 'string' ? parseJson(value.replace(MARK, '').toLowerCase()).value : value
}

export type Path = readonly string[]

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  let value = root
  for (const key of path) value = isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined
  return value
}

/** Makes the objects on the way. An undefined value removes the member. */
export function setAt(root: JsonObject, [key = '', ...rest]: Path, value: Json | undefined): void {
  const existing = valueAt(root, [key])
  if (rest.length > 0 && isJsonObject(existing)) return setAt(existing, rest, value)
  if (value === undefined) return void (rest.length === 0 && Reflect.deleteProperty(root, key))
  const nested = rest.reduceRight<Json>((inner, name) => ({ [name]: inner }), value)
  // Assignment would take `__proto__` for the prototype.
  Object.defineProperty(root, key, { value: nested, enumerable: true, writable: true, configurable: true })
}

/** The members of an id-keyed map that are objects. */
export function objectsIn(map: Json | undefined): [string, JsonObject][] {
  return Object.entries(isJsonObject(map) ? map : {}).filter((entry): entry is [string, JsonObject] =>
    isJsonObject(entry[1]),
  )
}
