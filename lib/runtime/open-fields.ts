import { isJsonObject } from '@/lib/model/json'
import type { Envelope } from './cloud-event'
import { invalid, InvalidEvent } from './errors'
import { isSealed } from './keyring'
import type { ApprovedVersion } from './payloads/approved-version'
import { mapFields, type Leaf } from './payloads/map-fields'
import { associatedData, DETACHED_ATTRIBUTE, type Protection } from './seal-fields'

/** The ciphertext that belongs at each pointer where the payload has a stand-in. */
export type Detached = ReadonlyMap<string, string>

export function detachedIn({ attributes }: Envelope): Detached {
  const text = attributes?.[DETACHED_ATTRIBUTE]
  if (text === undefined) return new Map()
  try {
    const places: unknown = JSON.parse(String(text))
    if (isJsonObject(places) && Object.values(places).every(isSealed))
      return new Map(Object.entries(places as Record<string, string>))
  } catch {
    // It gets the same words as any other flaw.
  }
  throw invalid(`/${DETACHED_ATTRIBUTE}`, 'Expected a JSON object from pointers to ciphertexts.', 'deserialization')
}

function heldAt({ isKey, pointer, value }: Leaf, detached: Detached): unknown {
  return (isKey ? undefined : detached.get(pointer)) ?? value
}

/** For a reader with no keys, who must not take a stand-in for the value. */
export function withoutStandIns(version: ApprovedVersion, payload: unknown, detached: Detached): unknown {
  return detached.size === 0 ? payload : mapFields(version, payload, [], (leaf) => heldAt(leaf, detached))
}

/** The paths among `wanted` that a payload holds in the clear. What a reader takes for absent says nothing. */
export function exposedIn(
  version: ApprovedVersion,
  payload: unknown,
  wanted: readonly string[],
  detached: Detached,
): string[] {
  const exposed = new Set<string>()
  mapFields(version, version.complete(payload), wanted, (leaf) => {
    const held = heldAt(leaf, detached)
    if (leaf.isWanted && held && !isSealed(held)) exposed.add(leaf.path)
    return leaf.value
  })
  return [...exposed]
}

/** Opens what is sealed anywhere in it, since a field may have been untagged since. Elsewhere, text may only look sealed. */
export function openFields(
  { type, version, paths, keyring }: Protection,
  payload: unknown,
  detached: Detached,
): unknown {
  let count = 0
  const opened = mapFields(version, payload, paths, (leaf) => {
    const held = heldAt(leaf, detached)
    if (!isSealed(held)) return leaf.value
    try {
      const value = keyring.open(held, associatedData(type, leaf))
      count++
      return value
    } catch (error) {
      if (!leaf.isWanted && held === leaf.value) return held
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
