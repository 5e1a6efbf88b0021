import { createPrivateKey, generateKeyPairSync, sign } from 'node:crypto'
import type { Signer } from '@/lib/ledger/checkpoint'
import type { Queries } from '../database/database'
import type { Vault } from '../vault'

/** Ed25519, in hex. */
interface KeyPair {
  publicKey: string
  secretKey: string
}

const lastUsed = new WeakMap<Vault, Signer>()

export function generateKeyPair(): KeyPair {
  const { x = '', d = '' } = generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' })
  const hex = (part: string): string => Buffer.from(part, 'base64url').toString('hex')
  return { publicKey: hex(x), secretKey: hex(d) }
}

export function signerOf({ publicKey, secretKey }: KeyPair): Signer {
  const part = (hex: string): string => Buffer.from(hex, 'hex').toString('base64url')
  const jwk = { kty: 'OKP', crv: 'Ed25519', x: part(publicKey), d: part(secretKey) }
  const key = createPrivateKey({ format: 'jwk', key: jwk })
  return { publicKey, sign: (text) => sign(null, Buffer.from(text), key).toString('hex') }
}

/** A caller that knows the current public key gives it, and is spared the query from the second time on. */
export async function currentSigner(tx: Queries, vault: Vault, knownPublicKey?: string): Promise<Signer> {
  let signer = lastUsed.get(vault)
  if (signer && signer.publicKey === knownPublicKey) return signer
  const { publicKey, sealedSecret } = await tx.signingKey.findFirstOrThrow({ orderBy: { position: 'desc' } })
  lastUsed.set(vault, (signer = signerOf({ publicKey, secretKey: vault.unseal(sealedSecret ?? '') })))
  return signer
}
