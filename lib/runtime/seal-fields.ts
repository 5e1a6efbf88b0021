// Ciphertext takes a value's place where the schema allows any string or bytes there. Where it does not, as for a number,
// the ciphertext goes in the event's `sealedfields` attribute, and a constant that the schema allows stands in. A reader
// that knows nothing of this would believe the stand-in, so only a field that the channel lists may have one.
import { allOf } from '@/lib/model/prose'
import { InvalidEvent, UnprotectedField } from './errors'
import type { Keyring } from './keyring'
import type { ApprovedVersion } from './payloads/approved-version'
import { mapFields, type Leaf } from './payloads/map-fields'
import { asBuffer } from './payloads/plain-value'

export const DETACHED_ATTRIBUTE = 'sealedfields'

/** The payloads of one event type, written with one version. */
export interface Protection {
  type: string
  version: ApprovedVersion
  /** The paths to encrypt, and those among them that the channel lists. */
  paths: readonly string[]
  listed: readonly string[]
  keyring: Keyring
}

export interface Sealed {
  /** It is still valid. */
  payload: unknown
  /** The paths of the values that were encrypted. */
  hidden: ReadonlySet<string>
  /** The value of `sealedfields`: a JSON object, from each stand-in's pointer to its ciphertext. */
  detached?: string
}

export function associatedData(type: string, { path, isKey }: Leaf): string {
  return JSON.stringify(isKey ? [type, path, 'key'] : [type, path])
}

const quoted = (paths: Iterable<string>): string =>
  allOf(Array.from(paths, (path) => (path ? `"${path}"` : 'what the payload holds outside its fields')))
const isSecret = ({ isWanted, value }: Leaf): boolean => isWanted && value !== null

function isValid(version: ApprovedVersion, payload: unknown): boolean {
  try {
    version.checkPresence(version.checked(payload))
    return true
  } catch (error) {
    if (error instanceof InvalidEvent) return false
    throw error
  }
}

class Sealer {
  /** By path. */
  private readonly standIns = new Map<string, unknown>()
  private readonly hidden = new Set<string>()
  private readonly misread = new Set<string>()

  constructor(
    private readonly protection: Protection,
    private readonly payload: unknown,
  ) {}

  seal(): Sealed {
    const { version, keyring } = this.protection
    const { hidden } = this
    const inPlace = this.map(this.payload, (leaf) => {
      hidden.add(leaf.path)
      if (!leaf.isKey && version.misreadsCiphertext(leaf.node, leaf.value)) this.misread.add(leaf.path)
      return keyring.isEmpty ? leaf.value : this.ciphertextOf(leaf)
    })
    if (hidden.size === 0) return { payload: this.payload, hidden }
    if (keyring.isEmpty)
      this.refuse(
        `${quoted(hidden)} must be encrypted. Give the producer "keys", or set encrypt: 'listed' if the channel does not ask for it.`,
      )
    if (this.misread.size === 0 && isValid(version, inPlace)) return { payload: inPlace, hidden }

    const unfit = [...hidden].filter(
      (path) => this.misread.has(path) || !this.allows(path, (leaf) => this.ciphertextOf(leaf)),
    )
    this.chooseStandIns(unfit)
    return this.withStandIns()
  }

  private chooseStandIns(paths: string[]): void {
    const { version, listed } = this.protection
    const unlisted = new Set<string>()
    mapFields(version, this.payload, listed, ({ path, value, isWanted, isKey }) => {
      if (!isWanted && !isKey && value !== null && paths.includes(path)) unlisted.add(path)
      return value
    })
    if (unlisted.size > 0)
      this.refuse(
        `${version.label} has no room for ciphertext in ${quoted(unlisted)}. List it in the channel's encryptedFields, so that consumers expect a stand-in there, or set encrypt: 'listed'.`,
      )
    for (const path of paths) {
      const standIn = [0, false, version.exampleAt(path)].find(
        (constant) => constant !== undefined && this.allows(path, () => constant),
      )
      this.standIns.set(
        path,
        standIn ?? this.refuse(`${version.label} allows neither ciphertext nor a stand-in for ${quoted([path])}.`),
      )
    }
  }

  private withStandIns(): Sealed {
    const { standIns, hidden, protection } = this
    const standsIn = ({ path, isKey }: Leaf): boolean => !isKey && standIns.has(path)
    // Keys are sealed first, since a pointer has them in it.
    const partly = this.map(this.payload, (leaf) => (standsIn(leaf) ? leaf.value : this.ciphertextOf(leaf)))
    const detached = new Map<string, string>()
    const payload = this.map(partly, (leaf) => {
      if (!standsIn(leaf)) return leaf.value
      const ciphertext = this.ciphertextOf(leaf)
      detached.set(leaf.pointer, typeof ciphertext === 'string' ? ciphertext : asBuffer(ciphertext).toString('base64'))
      return standIns.get(leaf.path)
    })
    if (!isValid(protection.version, payload))
      this.refuse(`${protection.version.label} does not allow it once ${quoted(hidden)} is encrypted.`)
    return { payload, hidden, detached: JSON.stringify(Object.fromEntries(detached)) }
  }

  /** Whether the payload stays valid with only the values at one path replaced. */
  private allows(path: string, replace: (leaf: Leaf) => unknown): boolean {
    const changed = this.map(this.payload, (leaf) => (leaf.path === path && !leaf.isKey ? replace(leaf) : leaf.value))
    return isValid(this.protection.version, changed)
  }

  private map(payload: unknown, replace: (leaf: Leaf) => unknown): unknown {
    const { version, paths } = this.protection
    return mapFields(version, payload, paths, (leaf) => (isSecret(leaf) ? replace(leaf) : leaf.value))
  }

  private ciphertextOf(leaf: Leaf): string | Uint8Array {
    return this.protection.keyring.seal(leaf.value, associatedData(this.protection.type, leaf))
  }

  private refuse(why: string): never {
    throw new UnprotectedField(`${this.protection.type} was not sent: ${why}`)
  }
}

/** Encrypts each scalar and map key at or inside the paths, in a copy of a valid payload. Throws `UnprotectedField`. */
export function sealFields(protection: Protection, payload: unknown): Sealed {
  return new Sealer(protection, payload).seal()
}
