import * as z from 'zod'
import type { Catalog } from '@/lib/model/catalog'
import { isAskedToSign, type Requirement, requirementsOf } from '@/lib/review/requirements'
import type { Account } from '../accounts/account'
import type { Context } from '../context'
import type { Proposal } from '../database/generated/client'
import type { Outcome } from './publish-proposal'
import { assessProposal, reviewStateOf } from './review'

export const proposalStatus = z.enum([
  'blocked',
  'out-of-date',
  'changes-requested',
  'in-review',
  'ready',
  'published',
  'withdrawn',
])
type Status = z.infer<typeof proposalStatus>

export interface Standing extends Outcome {
  status: Status
  isAsked(userId: string): boolean
}

const STATUS_WHEN_UNMET: [requirement: string, status: Status][] = [
  ['current', 'out-of-date'],
  ['findings', 'blocked'],
  ['changes', 'blocked'],
  ['objections', 'changes-requested'],
]

function statusOf(requirements: Requirement[]): Status {
  const unmet = new Set(requirements.filter(({ met }) => !met).map(({ id }) => id))
  return STATUS_WHEN_UNMET.find(([id]) => unmet.has(id))?.[1] ?? (unmet.size > 0 ? 'in-review' : 'ready')
}

/** Where a proposal stands now, or stood when it was closed. */
export async function standingOf(
  context: Context,
  catalog: Catalog,
  proposal: Proposal,
  people: Account[],
): Promise<Standing> {
  if (proposal.outcome)
    return { ...(JSON.parse(proposal.outcome) as Outcome), status: proposal.state as Status, isAsked: () => false }
  const revision = await assessProposal(context, proposal)
  const state = await reviewStateOf(context.db, catalog, proposal, revision, people)
  const requirements = requirementsOf(state)
  return {
    assessment: revision.assessment,
    requirements,
    status: statusOf(requirements),
    isAsked: (userId) => isAskedToSign(userId, state),
  }
}
