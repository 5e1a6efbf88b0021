import type { Catalog } from '@/lib/model/catalog'
import { digestOf } from '@/lib/model/digest'
import type { Edit } from '@/lib/model/edit'
import type { Assessment } from '@/lib/review/assess'
import { requirementsOf } from '@/lib/review/requirements'
import type { Snapshot } from '../catalog/store'
import type { Proposal } from '../database/generated/client'
import type { Write } from '../ledger/transact'
import { notify } from '../notifications/notify'
import type { Call } from '../use-case'
import { assessBody, reviewStateOf } from './review'
import { loadRevision, type RevisionBody, storedEditOf } from './revision'

export interface DraftEdit extends Edit {
  /** The digest of what the author saw published. The default is what is published now. */
  base?: string | null
}

export interface PreparedRevision {
  catalog: Catalog
  digest: string
  body: RevisionBody
  edits: Edit[]
  assessment: Assessment
}

export type ProposalDetails = Pick<Proposal, 'title'> &
  Partial<Pick<Proposal, 'description' | 'branch' | 'repository' | 'link' | 'authorEmails'>>

/** The slow part of saving, which is done before the lock is taken. */
export async function prepareRevision(
  call: Call,
  { catalog }: Snapshot,
  { edits, rollout = {}, discovered }: { edits: DraftEdit[] } & Partial<Omit<RevisionBody, 'edits'>>,
): Promise<PreparedRevision> {
  const sorted = edits.toSorted((first, second) => (first.key < second.key ? -1 : 1))
  const body = { edits: sorted.map((edit) => storedEditOf(catalog, edit)), rollout, ...(discovered && { discovered }) }
  const digest = digestOf(body)
  return { catalog, digest, body, edits: sorted, assessment: await assessBody(call, digest, body, sorted) }
}

/** Adds a revision, which ends every vote on the ones before. Whoever only rebases cleanly is not thereby an author. */
export async function addRevision(
  call: Call,
  write: Write,
  proposal: Proposal,
  prepared: PreparedRevision,
  isCleanRebase = false,
): Promise<number> {
  const { tx, at, record } = write
  const { digest, body, edits, catalog, assessment } = prepared
  const { id } = proposal
  if (proposal.revision > 0 && (await loadRevision(tx, id, proposal.revision)).digest === digest)
    return proposal.revision

  const number = proposal.revision + 1
  const contents = edits.flatMap(({ resource }) =>
    resource ? { digest: digestOf(resource), body: JSON.stringify(resource) } : [],
  )
  await tx.content.createMany({ data: contents, skipDuplicates: true })
  await tx.proposalRevision.createMany({
    data: {
      proposalId: id,
      number,
      digest,
      body: JSON.stringify(body),
      authorId: call.actor.id,
      isRebase: isCleanRebase,
      at,
    },
  })
  await tx.emergency.deleteMany({ where: { proposalId: id } })
  const authorIds = isCleanRebase ? proposal.authorIds : [...new Set([...proposal.authorIds, call.actor.id])]
  const revised = await tx.proposal.update({
    where: { id },
    data: { revision: number, revisedAt: at, authorIds, remindedAt: null, escalatedAt: null },
  })
  record({ action: 'proposal.revised', subject: `proposal/${id}`, digest })

  const state = await reviewStateOf(tx, catalog, revised, { ...body, number, digest, assessment })
  await notify(call, write, catalog, {
    type: number === 1 ? 'proposal.opened' : 'proposal.revised',
    proposal: revised,
    text: `${call.actor.name} ${number === 1 ? 'asks for a review of' : 'revised'} "${revised.title}".`,
    userIds: requirementsOf(state).flatMap(({ waitingFor }) => waitingFor),
    teams: assessment.signOffs.flatMap(({ team }) => team ?? []),
  })
  return number
}

/** Opens a proposal, or revises the one that is open for the branch. */
export async function saveProposal(
  call: Call,
  write: Write,
  details: ProposalDetails,
  prepared: PreparedRevision,
): Promise<number> {
  const { tx, at } = write
  const { branch, repository = null, authorEmails = [] } = details
  const existing = branch ? await tx.proposal.findFirst({ where: { state: 'open', branch, repository } }) : null
  const proposal = existing
    ? await tx.proposal.update({
        where: { id: existing.id },
        data: { ...details, authorEmails: [...new Set([...existing.authorEmails, ...authorEmails])] },
      })
    : await tx.proposal.create({
        data: {
          ...details,
          description: details.description ?? '',
          state: 'open',
          openedById: call.actor.id,
          openedAt: at,
          revision: 0,
          revisedAt: at,
          authorIds: [],
          authorEmails,
        },
      })
  await addRevision(call, write, proposal, prepared)
  return proposal.id
}
