// A sealed value is: MAGIC, the length of the key's id in one byte, that id, a 12-byte nonce, and AES-GCM's ciphertext
// and 16-byte tag. Bytes hold it as it is, and strings in base64, where it starts with "evseal01".
import {
  createCipheriv,
  createDecipheriv,
  createSecretKey,
  randomBytes,
  type CipherGCMTypes,
  type KeyObject,
} from 'node:crypto'
import { asBuffer } from './payloads/plain-value'

export interface EncryptionKey {
  /** Stored beside each value, so that a consumer can pick the key. At most 255 bytes. */
  id: string
  /** 16, 24 or 32 random bytes. */
  secret: Uint8Array
}

const PREFIX = 'evseal01'
const MAGIC = Buffer.from(PREFIX, 'base64')
const [NONCE_SIZE, TAG_SIZE] = [12, 16]

/** The plaintext's first byte says what the rest is. */
function toPlaintext(value: unknown): Buffer {
  if (value instanceof Uint8Array) return Buffer.concat([Buffer.from('b'), value])
  if (typeof value === 'boolean') return Buffer.from(value ? 't' : 'f')
  return Buffer.from(`${typeof value === 'string' ? 's' : typeof value === 'bigint' ? 'i' : 'n'}${String(value)}`)
}

function fromPlaintext(plaintext: Buffer): unknown {
  const [kind, rest] = [plaintext.toString('latin1', 0, 1), plaintext.subarray(1)]
  if (kind === 'b') return new Uint8Array(rest)
  if (kind === 't' || kind === 'f') return kind === 't'
  return kind === 'n' ? Number(rest.toString()) : kind === 'i' ? BigInt(rest.toString()) : rest.toString()
}

export function isSealed(value: unknown): value is string | Uint8Array {
  if (typeof value === 'string') return value.startsWith(PREFIX)
  return value instanceof Uint8Array && MAGIC.equals(value.subarray(0, MAGIC.length))
}

const cipherFor = ({ symmetricKeySize = 0 }: KeyObject): CipherGCMTypes =>
  `aes-${8 * symmetricKeySize}-gcm` as CipherGCMTypes

/** The first key seals, and each of them opens. */
export class Keyring {
  private readonly keys = new Map<string, KeyObject>()

  constructor(keys: readonly EncryptionKey[]) {
    for (const { id, secret } of keys) {
      if (!id || Buffer.byteLength(id) > 255 || this.keys.has(id))
        throw new TypeError('Give each key an id of its own, of 1 to 255 bytes.')
      if (!(secret instanceof Uint8Array) || ![16, 24, 32].includes(secret.length))
        throw new TypeError(`The secret of the key "${id}" has to be 16, 24 or 32 bytes.`)
      this.keys.set(id, createSecretKey(secret))
    }
  }

  get isEmpty(): boolean {
    return this.keys.size === 0
  }

  /** `place` is the associated data, so the result opens nowhere else. */
  seal(value: unknown, place: string): string | Uint8Array {
    const [id, key] = this.keys.entries().next().value as [string, KeyObject]
    const nonce = randomBytes(NONCE_SIZE)
    const cipher = createCipheriv(cipherFor(key), key, nonce).setAAD(Buffer.from(place))
    const name = Buffer.from(id)
    const sealed = Buffer.concat([
      MAGIC,
      Buffer.of(name.length),
      name,
      nonce,
      cipher.update(toPlaintext(value)),
      cipher.final(),
      cipher.getAuthTag(),
    ])
    return value instanceof Uint8Array ? sealed : sealed.toString('base64')
  }

  open(value: string | Uint8Array, place: string): unknown {
    const sealed = typeof value === 'string' ? Buffer.from(value, 'base64') : asBuffer(value)
    const idEnd = MAGIC.length + 1 + (sealed[MAGIC.length] ?? 0)
    const id = sealed.toString('utf8', MAGIC.length + 1, idEnd)
    const key = this.keys.get(id)
    if (!key) throw new Error(`It is encrypted under the key ${JSON.stringify(id)}, which was not given.`)
    try {
      const nonce = sealed.subarray(idEnd, idEnd + NONCE_SIZE)
      const decipher = createDecipheriv(cipherFor(key), key, nonce, { authTagLength: TAG_SIZE })
      decipher.setAAD(Buffer.from(place)).setAuthTag(sealed.subarray(-TAG_SIZE))
      return fromPlaintext(
        Buffer.concat([decipher.update(sealed.subarray(idEnd + NONCE_SIZE, -TAG_SIZE)), decipher.final()]),
      )
    } catch {
      throw new Error(
        `It does not decrypt under the key ${JSON.stringify(id)}. It was altered, or moved from another field or event type.`,
      )
    }
  }
}
