import { parseJson } from '@/lib/formats/json-text'
import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'
import { digitsOf, withMarks } from '../exact-numbers'

/** `value` is what `JSON.parse` made of `text`. In the result, every number keeps its spelling, even 90.0. */
export function withSpelledNumbers<Value extends Json>(text: string, value: Value): Value {
  return withMarks(text, value, (digits) => (String(Number(digits)) === digits ? undefined : digits))
}

export function parseExact(text: string): Json | undefined {
  const { value } = parseJson(text, Infinity)
  return value === undefined ? undefined : withSpelledNumbers(text, value)
}

export function asText(value: Json | undefined): string | undefined {
  return typeof value === 'string' && digitsOf(value) === undefined ? value : undefined
}

/** A number or a truth value, also where it is written as `1.0` or `"true"`. */
export function asScalar(value: Json | undefined): Json | undefined {
  return typeof value === 'string' ? parseJson(digitsOf(value) ?? value.toLowerCase()).value : value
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
