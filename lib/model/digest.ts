import { isJsonObject } from './json'
import { sha256 } from './sha256'

/** Most keys and names need no escapes, and finding that out is far quicker than a call of `JSON.stringify`. */
function quoted(text: string): string {
  return /^[\w .:/@-]*$/.test(text) ? `"${text}"` : JSON.stringify(text)
}

/** JSON with sorted keys and no spaces, so that equal values have equal text. */
export function canonicalJson(value: unknown): string {
  if (typeof value === 'string') return quoted(value)
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`
  if (!isJsonObject(value)) return JSON.stringify(value ?? null)
  let members = ''
  for (const key of Object.keys(value).sort()) {
    if (value[key] !== undefined) members += `${members && ','}${quoted(key)}:${canonicalJson(value[key])}`
  }
  return `{${members}}`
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
