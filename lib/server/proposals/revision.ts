import type { Rollout } from '@/lib/formats/history'
import type { Catalog } from '@/lib/model/catalog'
import { digestOf } from '@/lib/model/digest'
import type { Edit } from '@/lib/model/edit'
import type { ResourceKey } from '@/lib/model/keys'
import type { Resource } from '@/lib/model/resource'
import type { Queries } from '../database/database'
import type { Proposal } from '../database/generated/client'
import { found, Refusal } from '../refusal'

/** Digests of content. `null` is a resource that does not exist. */
export interface StoredEdit {
  key: ResourceKey
  /** What the author saw published. */
  base: string | null
  digest: string | null
}

/** All that a vote is cast on. */
export interface RevisionBody {
  edits: StoredEdit[]
  rollout: Record<string, Rollout>
  /** The edits as discovery drafted them. Only discovery sets this, and later revisions carry it on. */
  discovered?: StoredEdit[]
}

export interface StoredRevision extends RevisionBody {
  number: number
  digest: string
}

export function publishedDigest(catalog: Catalog, key: ResourceKey): string | null {
  const resource = catalog.byKey(key)
  return resource ? digestOf(resource) : null
}

export function storedEditOf(catalog: Catalog, { key, resource, base }: Edit & { base?: string | null }): StoredEdit {
  return {
    key,
    base: base === undefined ? publishedDigest(catalog, key) : base,
    digest: resource && digestOf(resource),
  }
}

/** Resources that have been published anew since, and not with what the proposal says. */
export function staleKeysOf(catalog: Catalog, { edits }: RevisionBody): ResourceKey[] {
  return edits
    .filter(({ key, base, digest }) => ![base, digest].includes(publishedDigest(catalog, key)))
    .map(({ key }) => key)
}

export async function findProposal(db: Queries, id: number): Promise<Proposal> {
  return found(await db.proposal.findUnique({ where: { id } }), `proposal ${id}`)
}

/** With `revision`, it also has to be the one that the caller was looking at. */
export async function findOpenProposal(db: Queries, id: number, revision?: number): Promise<Proposal> {
  const proposal = await findProposal(db, id)
  if (proposal.state !== 'open') throw new Refusal('conflict', `Proposal ${id} is already ${proposal.state}.`)
  if (revision !== undefined && revision !== proposal.revision) {
    throw new Refusal(
      'conflict',
      `Proposal ${id} is now at revision ${proposal.revision}, not ${revision}. Look at what has changed first.`,
    )
  }
  return proposal
}

export async function loadRevision(db: Queries, proposalId: number, number: number): Promise<StoredRevision> {
  const row = await db.proposalRevision.findUnique({ where: { proposalId_number: { proposalId, number } } })
  const { body, digest } = found(row, `revision ${number} of proposal ${proposalId}`)
  return { ...(JSON.parse(body) as RevisionBody), number, digest }
}

/** Returns a way to look up each of the digests. */
export async function loadContent(
  db: Queries,
  digests: (string | null | undefined)[],
): Promise<(digest: string | null | undefined) => Resource | undefined> {
  const wanted = [...new Set(digests)].filter((digest) => typeof digest === 'string')
  const rows = await db.content.findMany({ where: { digest: { in: wanted } } })
  const resources = new Map(rows.map(({ digest, body }) => [digest, JSON.parse(body) as Resource]))
  const tampered = [...resources].find(([digest, resource]) => digestOf(resource) !== digest)
  if (tampered) throw new Error(`The stored content ${tampered[0]} does not match its digest.`)
  return (digest) => (digest ? found(resources.get(digest), `revision with the digest ${digest}`) : undefined)
}
