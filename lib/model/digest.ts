import { isJsonObject } from './json'
import { sha256 } from './sha256'

/** JSON with sorted keys and no spaces, so that equal values have equal text. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`
  if (!isJsonObject(value)) return JSON.stringify(value ?? null)
  const members = Object.keys(value)
    .filter((key) => value[key] !== undefined)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`)
  return `{${members.join(',')}}`
}

const digests = new WeakMap<object, string>()

/** The SHA-256 of a value's canonical JSON, in hex. Values are immutable here, so each object is hashed once. */
export function digestOf(value: object): string {
  let digest = digests.get(value)
  if (!digest) digests.set(value, (digest = sha256(canonicalJson(value))))
  return digest
}

export function isSame(first: unknown, second: unknown): boolean {
  return first === second || canonicalJson(first) === canonicalJson(second)
}
