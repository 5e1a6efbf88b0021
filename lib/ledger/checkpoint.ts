import { ed25519 } from '@noble/curves/ed25519.js'
import { hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js'
import * as z from 'zod'
import { hash } from './entry'
import { rootOf, type Tree } from './merkle'

const signature = z.string().regex(/^[0-9a-f]{128}$/)

/** An Ed25519 public key. Each after the first is endorsed by the one that it replaced. */
export const ledgerKey = z.strictObject({ publicKey: hash, endorsement: signature.nullable() })
export type LedgerKey = z.infer<typeof ledgerKey>

export const checkpoint = z.strictObject({ size: z.int().nonnegative(), root: hash, publicKey: hash, signature })
export type Checkpoint = z.infer<typeof checkpoint>

/** It holds a secret key. Its signatures are in hex. */
export interface Signer {
  publicKey: string
  sign(text: string): string
}

const checkpointText = (size: number, root: string): string => `evseal checkpoint\n${size}\n${root}\n`
const endorsementText = (publicKey: string): string => `evseal next key\n${publicKey}\n`

function isSigned(text: string, signed: string, publicKey: string): boolean {
  return ed25519.verify(hexToBytes(signed), utf8ToBytes(text), hexToBytes(publicKey), { zip215: false })
}

export function endorse(publicKey: string, previous: Signer): string {
  return previous.sign(endorsementText(publicKey))
}

export function signCheckpoint({ size, frontier }: Tree, signer: Signer): Checkpoint {
  const root = rootOf(frontier)
  return { size, root, publicKey: signer.publicKey, signature: signer.sign(checkpointText(size, root)) }
}

export function hasValidSignature({ size, root, publicKey, signature: signed }: Checkpoint): boolean {
  return isSigned(checkpointText(size, root), signed, publicKey)
}

/** The pinned keys, and every key that an unbroken line of endorsements leads to from one of them. */
export function trustedKeys(chain: readonly LedgerKey[], pinned: readonly string[]): Set<string> {
  const trusted = new Set(pinned)
  for (const [index, { publicKey, endorsement }] of chain.entries()) {
    const previous = chain[index - 1]?.publicKey
    if (previous && endorsement && trusted.has(previous) && isSigned(endorsementText(publicKey), endorsement, previous))
      trusted.add(publicKey)
  }
  return trusted
}
