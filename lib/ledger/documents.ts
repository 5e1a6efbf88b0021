import * as z from 'zod'
import { checkpoint, ledgerKey } from './checkpoint'
import { hash, ledgerEntry, versionTerms } from './entry'

const signed = { formatVersion: z.literal(1), keys: z.array(ledgerKey), checkpoint }

// Content stays as it came, since its digest is what counts, and a later release may hold keys that this one lacks.
const content = z.looseObject({ kind: z.string(), name: z.string() })

/** Proof that one revision was published, and on whose approval. */
export const receipt = z.strictObject({
  format: z.literal('evseal-receipt'),
  ...signed,
  entry: ledgerEntry,
  proof: z.array(hash),
  resource: content,
})
export type Receipt = z.infer<typeof receipt>

/** The parts of an export that grow without bound. */
export const ledgerLists = z.strictObject({
  entries: z.array(ledgerEntry),
  resources: z.array(content),
  schemaVersions: z.array(
    z.strictObject({ name: z.string(), version: z.int(), text: z.string(), terms: versionTerms.optional() }),
  ),
})
export type LedgerLists = z.infer<typeof ledgerLists>

/** The whole ledger, with what the instance serves, so that the two can be held against each other. */
export const ledgerExport = z.strictObject({
  format: z.literal('evseal-ledger'),
  ...signed,
  ...ledgerLists.shape,
})
