import { allOf } from '@/lib/model/prose'
import { invalid, InvalidEvent, UnprotectedField } from './errors'
import { isSealed, type Keyring } from './keyring'
import type { ApprovedVersion } from './payloads/approved-version'
import { mapFields, type Leaf } from './payloads/map-fields'

function placeOf(type: string, { path, isKey }: Leaf): string {
  return JSON.stringify(isKey ? [type, path, 'key'] : [type, path])
}

const quoted = (paths: Iterable<string>): string => allOf(Array.from(paths, (path) => `"${path}"`))

/** The paths among `wanted` that a payload holds in the clear. What a reader takes for absent says nothing. */
export function exposedIn(version: ApprovedVersion, payload: unknown, wanted: readonly string[]): string[] {
  const exposed = new Set<string>()
  mapFields(version, payload, wanted, ({ value, path, isWanted }) => {
    // Avro's JSON encoding writes a character for each byte.
    const bytes = typeof value === 'string' ? Buffer.from(value.slice(0, 8), 'latin1') : value
    if (isWanted && value && !isSealed(value) && !isSealed(bytes)) exposed.add(path)
    return value
  })
  return [...exposed]
}

/** A copy of a valid payload, still valid, with each scalar and map key at or inside those paths encrypted. */
export function sealFields(
  version: ApprovedVersion,
  type: string,
  payload: unknown,
  wanted: readonly string[],
  keyring: Keyring,
): unknown {
  const paths = new Set<string>()
  const sealed = mapFields(version, payload, wanted, (leaf) => {
    if (!leaf.isWanted || leaf.value === null) return leaf.value
    paths.add(leaf.path)
    if (keyring.isEmpty) return leaf.value
    const ciphertext = keyring.seal(leaf.value, placeOf(type, leaf))
    if (leaf.isKey || !version.misreadsCiphertext(leaf.node, ciphertext)) return ciphertext
    throw new UnprotectedField(
      `${type} was not sent: readers would take the ciphertext of "${leaf.path}" for a value of its type. Make it a plain string or bytes.`,
    )
  })
  if (paths.size === 0) return payload
  if (keyring.isEmpty)
    throw new UnprotectedField(
      `${type} was not sent: ${quoted(paths)} must be encrypted. Give the producer "keys", or set encrypt: 'listed' if the channel does not ask for it.`,
    )
  try {
    return version.checked(sealed)
  } catch (error) {
    if (!(error instanceof InvalidEvent)) throw error
    const places = quoted(new Set(error.problems.map(({ pointer }) => pointer)))
    throw new UnprotectedField(
      `${type} was not sent: ${version.label} has no room for ciphertext at ${places}. An encrypted field has to allow any string, or bytes.`,
    )
  }
}

/** Opens what is sealed anywhere in it, since a field may have been untagged since. Only at `expected` is a failure one. */
export function openFields(
  version: ApprovedVersion,
  type: string,
  payload: unknown,
  expected: readonly string[],
  keyring: Keyring,
): unknown {
  let count = 0
  const opened = mapFields(version, payload, expected, (leaf) => {
    if (!isSealed(leaf.value)) return leaf.value
    try {
      const value = keyring.open(leaf.value, placeOf(type, leaf))
      count++
      return value
    } catch (error) {
      if (!leaf.isWanted) return leaf.value
      throw invalid('/data', `"${leaf.path}" cannot be read. ${(error as Error).message}`, 'deserialization')
    }
  })
  if (count === 0) return payload
  try {
    return version.checked(opened)
  } catch (error) {
    // The validator's words would carry the plaintext into a dead letter's headers.
    if (error instanceof InvalidEvent) throw invalid('/data', `Once decrypted, it does not fit ${version.label}.`)
    throw error
  }
}
