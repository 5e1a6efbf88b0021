import { LRUCache } from 'lru-cache'
import type { Catalog } from '@/lib/model/catalog'
import { dayOf } from '@/lib/model/day'
import { digestOf } from '@/lib/model/digest'
import { toMilliseconds } from '@/lib/model/duration'
import { type Edit, effectiveEdits } from '@/lib/model/edit'
import type { Resource } from '@/lib/model/resource'
import type { Assessment } from '@/lib/review/assess'
import { carryOver } from '@/lib/review/rebase'
import type { ReviewState, Vote } from '@/lib/review/requirements'
import { policyOf } from '@/lib/rules/policy'
import { type Account, activePeople } from '../accounts/account'
import type { Context } from '../context'
import type { Queries } from '../database/database'
import type { Proposal } from '../database/generated/client'
import {
  loadContent,
  loadRevision,
  publishedDigest,
  type RevisionBody,
  staleKeysOf,
  type StoredRevision,
} from './revision'

export interface AssessedRevision extends StoredRevision {
  assessment: Assessment
}

const assessments = new LRUCache<string, Assessment>({ max: 500 })

export async function editsOf(db: Queries, { edits }: RevisionBody): Promise<Edit[]> {
  const content = await loadContent(
    db,
    edits.map(({ digest }) => digest),
  )
  return edits.map(({ key, digest }) => ({ key, resource: content(digest) ?? null }))
}

/** A draft that was made on top of an older revision would excuse what has been mended since. */
export async function discoveredIn(
  db: Queries,
  catalog: Catalog,
  body: RevisionBody,
  known: Edit[] = [],
): Promise<Resource[]> {
  const drafts = (body.discovered ?? []).filter(({ key, base }) => base === publishedDigest(catalog, key))
  if (drafts.length === 0) return []
  // A first revision is assessed before its content is stored.
  const inHand = new Map(known.flatMap(({ resource }) => (resource ? [[digestOf(resource), resource]] : [])))
  const digests = drafts.flatMap(({ digest }) => digest ?? [])
  const content = await loadContent(
    db,
    digests.filter((digest) => !inHand.has(digest)),
  )
  return digests.flatMap((digest) => inHand.get(digest) ?? content(digest) ?? [])
}

/** Against the newest catalog that this process knows. An assessment also depends on the day, as waivers do. */
export async function assessBody(
  context: Context,
  digest: string,
  body: RevisionBody,
  given?: Edit[],
): Promise<Assessment> {
  const now = new Date()
  const cacheKey = (): string => `${digest} ${context.store.known.version} ${dayOf(now)}`
  const cached = assessments.get(cacheKey())
  if (cached) return cached

  const edits = given ?? (await editsOf(context.db, body))
  const discovered = await discoveredIn(context.db, context.store.known.catalog, body, edits)
  const stale = new Set(staleKeysOf(context.store.known.catalog, body))
  const bases = new Map(body.edits.filter(({ key }) => stale.has(key)).map(({ key, base }) => [key, base]))
  const content = bases.size > 0 ? await loadContent(context.db, [...bases.values()]) : undefined
  const { catalog } = context.store.known
  // One that is out of date cannot be published, so it is shown as it would be once rebased.
  const current = carryOver(catalog, edits, (key) => content?.(bases.get(key)))
  const key = cacheKey()
  const assessment = await context.engine.run('assess', {
    edits: effectiveEdits(catalog, current),
    rollout: body.rollout,
    discovered,
    now,
  })
  assessments.set(key, assessment)
  return assessment
}

export async function assessProposal(context: Context, { id, revision: number }: Proposal): Promise<AssessedRevision> {
  const revision = await loadRevision(context.db, id, number)
  return { ...revision, assessment: await assessBody(context, revision.digest, revision) }
}

export function isAuthor({ authorIds, authorEmails }: Proposal, { id, email }: Account): boolean {
  return authorIds.includes(id) || (email !== undefined && authorEmails.includes(email))
}

/** The votes and the voters' rights as they are now. Under the head's lock, this is what a publication rests on. */
export async function reviewStateOf(
  db: Queries,
  catalog: Catalog,
  proposal: Proposal,
  revision: AssessedRevision,
  people?: Account[],
): Promise<ReviewState> {
  const users = people ?? (await activePeople(db, catalog))
  const cast = await db.vote.findMany({
    where: { proposalId: proposal.id, revision: revision.number },
    orderBy: { id: 'asc' },
  })
  const latest = new Map(
    cast.map(({ userId, verdict, fields }) => [userId, { userId, fields, verdict: verdict as Vote['verdict'] }]),
  )
  const { fallbackTeam, escalateAfter = 'forever' } = policyOf(catalog)
  return {
    assessment: revision.assessment,
    users,
    authorIds: new Set(users.filter((user) => isAuthor(proposal, user)).map(({ id }) => id)),
    votes: [...latest.values()],
    staleKeys: staleKeysOf(catalog, revision),
    fallbackTeam,
    isEscalated: Date.now() - proposal.revisedAt.getTime() > toMilliseconds(escalateAfter),
  }
}
