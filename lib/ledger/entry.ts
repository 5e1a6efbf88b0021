import * as z from 'zod'
import { canonicalJson, digestOf } from '@/lib/model/digest'
import type { SchemaVersion } from '@/lib/model/schema-version'
import { type Hash, leafHash } from './merkle'

export const hash = z.string().regex(/^[0-9a-f]{64}$/)

/**
 * How a change came to be published. `reviewed`: with the approvals that the policy asks for. `exempt`: the policy
 * asks for none. `imported`: new names that an admin imported. `direct`: an admin's change to a team.
 */
export const PUBLISH_MODES = ['reviewed', 'exempt', 'emergency', 'imported', 'direct'] as const
export type PublishMode = (typeof PUBLISH_MODES)[number]

export const ACTIONS = [
  'resource.published',
  'resource.removed',
  'proposal.revised',
  'proposal.approved',
  'proposal.changes-requested',
  'proposal.withdrawn',
  'proposal.tried',
  'emergency.requested',
  'emergency.reviewed',
  'comment.added',
  'comment.erased',
  'user.invited',
  'user.created',
  'user.changed',
  'token.issued',
  'token.revoked',
  'webhook.changed',
  'hosts.changed',
  'connection.changed',
  'broker-connection.changed',
  'broker-connection.removed',
  'key.created',
  'backup.taken',
] as const

/** Digests, ids and names of resources only, so that personal data can be erased and the ledger still verifies. */
export const ledgerEntry = z.strictObject({
  index: z.int().nonnegative(),
  /** The leaf hash of the entry before, which lets a check name the first entry that was tampered with. */
  previous: hash.nullable(),
  at: z.string(),
  /** A user's id, or null for evseal itself. */
  actor: z.string().nullable(),
  action: z.enum(ACTIONS),
  /** A resource's key, or `proposal/7`, `user/ID`, `token/ID`, `webhook/NAME`, `key/ID`. */
  subject: z.string(),
  /** Of the content that the action concerns. */
  digest: hash.optional(),
  publication: z
    .strictObject({
      mode: z.enum(PUBLISH_MODES),
      policyDigest: hash.nullable(),
      proposal: z.strictObject({ id: z.int(), digest: hash }).optional(),
      authors: z.array(z.string()),
      approvers: z.array(z.string()),
    })
    .optional(),
  /** The digests of a version's text and of its terms. */
  schema: z.strictObject({ version: z.int(), digest: hash, terms: hash.optional() }).optional(),
  rights: z.strictObject({ roles: z.array(z.string()), disabled: z.boolean() }).optional(),
})
export type LedgerEntry = z.infer<typeof ledgerEntry>

export function entryHash(entry: LedgerEntry): Hash {
  return leafHash(canonicalJson(entry))
}

/** Of the author's text alone, so that anyone who holds a schema file can match it to its receipt. */
export function schemaTextDigest({ text }: Pick<SchemaVersion, 'text'>): Hash {
  return digestOf({ text })
}

/** All else that the registry serves of a version, or that decides what it binds. */
export const versionTerms = z.strictObject({
  id: z.int(),
  guid: z.string(),
  format: z.string(),
  draft: z.string().optional(),
  metadata: z.unknown().optional(),
  ruleSet: z.unknown().optional(),
  /** As JSON. */
  references: z.string(),
  publishedAt: z.string(),
  supersededAt: z.string().nullable(),
  withdrawn: z.boolean(),
})
export type VersionTerms = z.infer<typeof versionTerms>
