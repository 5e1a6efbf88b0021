import * as z from 'zod'
import type { Catalog } from '@/lib/model/catalog'
import { keyOf, type ResourceKey } from '@/lib/model/keys'
import { resourceKey } from '@/lib/model/kinds/common'
import { can } from '@/lib/model/roles'
import type { Assessment } from '@/lib/review/assess'
import { fieldId } from '@/lib/review/sign-offs'
import { activePeople, namesOf } from '../accounts/account'
import { defineUseCase } from '../use-case'
import { assessment, requirement } from '../views/engine'
import { rowNumber } from '../views/inputs'
import { anchor } from './comments'
import { allowsEmergency, mayConfirm, mayReviewEmergency } from './emergency'
import { isAuthor } from './review'
import { findProposal } from './revision'
import { proposalStatus, standingOf } from './standing'

const optional = z.string().optional()

const output = z.object({
  id: z.int(),
  url: z.string(),
  title: z.string(),
  description: z.string(),
  status: proposalStatus,
  branch: optional,
  repository: optional,
  link: optional,
  openedBy: z.string(),
  openedAt: z.string(),
  closedAt: optional,
  authorIds: z.array(z.string()),
  authorEmails: z.array(z.string()),
  revision: z.int(),
  assessment,
  requirements: z.array(requirement),
  showsOn: z.array(resourceKey).describe('The published resources that it concerns, with the events of its schemas.'),
  names: z.record(z.string(), z.string()).describe('Of every user that the proposal mentions, by id.'),
  revisions: z.array(
    z.object({ number: z.int(), digest: z.string(), by: z.string(), at: z.string(), isRebase: z.boolean() }),
  ),
  votes: z.array(
    z.object({
      by: z.string(),
      at: z.string(),
      revision: z.int(),
      verdict: z.string(),
      fields: z.array(z.string()),
      rightIsNew: z.boolean(),
    }),
  ),
  comments: z.array(
    z.object({
      id: z.int(),
      by: z.string(),
      at: z.string(),
      revision: z.int(),
      body: optional.describe('Absent once it is erased.'),
      threadId: z.int().optional(),
      anchor: anchor.optional(),
      resolved: z.boolean(),
      mayErase: z.boolean(),
    }),
  ),
  emergency: z
    .object({
      reason: z.string(),
      requestedBy: z.string(),
      at: z.string(),
      confirmedBy: optional,
      reviewedBy: optional,
    })
    .optional(),
  me: z.object({
    id: z.string(),
    vote: optional.describe('On the current revision.'),
    mayComment: z.boolean(),
    isAuthor: z.boolean(),
    mayVote: z.boolean(),
    mayRevise: z.boolean(),
    mayWithdraw: z.boolean(),
    mayRequestEmergency: z.boolean(),
    mayConfirmEmergency: z.boolean(),
    mayReviewEmergency: z.boolean(),
    lastReviewed: z.int().optional().describe('The last revision that the caller voted or commented on.'),
  }),
})

function pagesOf(catalog: Catalog, { changes }: Assessment): ResourceKey[] {
  const keys = changes.map(({ key }) => key).filter((key) => catalog.byKey(key))
  const events = keys.flatMap((key) => (key.startsWith('Schema/') ? catalog.dependentsOf(key, 'Event') : []))
  return [...new Set([...events.map(keyOf), ...keys])]
}

export const getProposal = defineUseCase({
  summary: 'A proposal: what it changes, what the rules find, what it still needs, and its discussion',
  permission: 'read',
  input: z.strictObject({ id: rowNumber }),
  output,
  async run({ id }, call) {
    const {
      db,
      actor,
      snapshot: { catalog },
    } = call
    const proposal = await findProposal(db, id)
    const standing = await standingOf(call, catalog, proposal, await activePeople(db, catalog))
    const { requirements } = standing
    const where = { proposalId: id }
    const revisions = await db.proposalRevision.findMany({ where, orderBy: { number: 'asc' }, omit: { body: true } })
    const votes = await db.vote.findMany({ where, orderBy: { id: 'asc' } })
    const comments = await db.comment.findMany({ where, orderBy: { id: 'asc' } })
    const emergency = await db.emergency.findUnique({ where })
    const names = await namesOf(db, [
      ...[...revisions, ...comments].map(({ authorId }) => authorId),
      ...votes.map(({ userId }) => userId),
      ...requirements.flatMap(({ waitingFor }) => waitingFor),
      emergency?.requestedById,
      emergency?.confirmedById,
    ])

    const signed = new Set(requirements.filter(({ met }) => met).map(({ field }) => field))
    const findings = standing.assessment.findings.map((finding) =>
      finding.clearedBy && signed.has(fieldId(finding))
        ? { ...finding, severity: 'info' as const, status: 'signed' as const }
        : finding,
    )
    const isOpen = proposal.state === 'open'
    const wroteIt = isAuthor(proposal, actor)
    const mine = [
      ...votes.filter(({ userId }) => userId === actor.id),
      ...comments.filter(({ authorId }) => authorId === actor.id),
    ]

    return {
      id,
      url: `${call.url}/proposals/${id}`,
      title: proposal.title,
      description: proposal.description,
      status: standing.status,
      branch: proposal.branch ?? undefined,
      repository: proposal.repository ?? undefined,
      link: proposal.link ?? undefined,
      openedBy: proposal.openedById,
      openedAt: proposal.openedAt.toISOString(),
      closedAt: proposal.closedAt?.toISOString(),
      authorIds: proposal.authorIds,
      authorEmails: proposal.authorEmails,
      revision: proposal.revision,
      assessment: { ...standing.assessment, findings },
      requirements,
      showsOn: pagesOf(catalog, standing.assessment),
      names: Object.fromEntries(names),
      revisions: revisions.map(({ number, digest, authorId, at, isRebase }) => ({
        number,
        digest,
        isRebase,
        by: authorId,
        at: at.toISOString(),
      })),
      votes: votes.map(({ userId, at, revision, verdict, fields, rightIsNew }) => ({
        by: userId,
        at: at.toISOString(),
        revision,
        verdict,
        fields,
        rightIsNew,
      })),
      comments: comments.map((comment) => ({
        id: comment.id,
        by: comment.authorId,
        at: comment.at.toISOString(),
        revision: comment.revision,
        body: comment.body ?? undefined,
        threadId: comment.threadId ?? undefined,
        anchor: comment.anchor ? (JSON.parse(comment.anchor) as z.infer<typeof anchor>) : undefined,
        resolved: comment.resolved,
        mayErase: comment.body !== null && (comment.authorId === actor.id || can(actor, 'administer')),
      })),
      emergency: emergency
        ? {
            reason: emergency.reason,
            requestedBy: emergency.requestedById,
            at: emergency.requestedAt.toISOString(),
            confirmedBy: emergency.confirmedById ?? undefined,
            reviewedBy: emergency.reviewedById ?? undefined,
          }
        : undefined,
      me: {
        id: actor.id,
        vote: votes.findLast(({ userId, revision }) => userId === actor.id && revision === proposal.revision)?.verdict,
        mayComment: can(actor, 'propose'),
        isAuthor: wroteIt,
        mayVote: standing.isAsked(actor.id),
        mayRevise: isOpen && can(actor, 'propose'),
        mayWithdraw: isOpen && can(actor, 'propose') && (wroteIt || can(actor, 'administer')),
        mayRequestEmergency: isOpen && !emergency && allowsEmergency(catalog) && can(actor, 'declareEmergency'),
        mayConfirmEmergency: isOpen && !!emergency && mayConfirm(proposal, emergency, actor),
        mayReviewEmergency: !!emergency && mayReviewEmergency(proposal, emergency, actor),
        lastReviewed: mine.length > 0 ? Math.max(...mine.map(({ revision }) => revision)) : undefined,
      },
    }
  },
})
