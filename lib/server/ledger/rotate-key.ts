import * as z from 'zod'
import { endorse, type Signer } from '@/lib/ledger/checkpoint'
import { defineUseCase } from '../use-case'
import type { Vault } from '../vault'
import { currentSigner, generateKeyPair } from './signer'
import { transact, type Write } from './transact'

export async function addSigningKey({ tx, record }: Write, vault: Vault, previous?: Signer): Promise<string> {
  const { publicKey, secretKey } = generateKeyPair()
  await tx.signingKey.updateMany({ data: { sealedSecret: null } })
  await tx.signingKey.create({
    data: { publicKey, sealedSecret: vault.seal(secretKey), endorsement: previous && endorse(publicKey, previous) },
  })
  record({ action: 'key.created', subject: `key/${publicKey}` })
  return publicKey
}

export const rotateKey = defineUseCase({
  summary: 'Replace the signing key. The old one endorses the new, and old receipts still verify',
  permission: 'administer',
  input: z.strictObject({}),
  output: z.object({ publicKey: z.string() }),
  run: (_, call) =>
    transact(call, call.actor.id, async (write) => ({
      publicKey: await addSigningKey(write, call.vault, await currentSigner(write.tx, call.vault)),
    })),
})
