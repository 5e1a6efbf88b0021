import * as z from 'zod'
import { can } from '@/lib/model/roles'
import { transact } from '../ledger/transact'
import { notify } from '../notifications/notify'
import { Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { done, rowNumber } from '../views/inputs'
import type { Outcome } from './publish-proposal'
import { assessProposal, isAuthor } from './review'
import { findOpenProposal } from './revision'

export const withdrawProposal = defineUseCase({
  summary: 'Close a proposal without publishing it, as one of its authors or an admin',
  permission: 'propose',
  input: z.strictObject({ id: rowNumber }),
  output: done,
  async run({ id }, call) {
    const { actor } = call
    const { number, digest, assessment } = await assessProposal(call, await findOpenProposal(call.db, id))
    return transact(call, actor.id, async (write) => {
      const { tx, at, record } = write
      const proposal = await findOpenProposal(tx, id, number)
      if (!isAuthor(proposal, actor) && !can(actor, 'administer'))
        throw new Refusal('forbidden', 'Only one of its authors, or an admin, can withdraw a proposal.')
      const outcome = JSON.stringify({ assessment, requirements: [] } satisfies Outcome)
      await tx.proposal.update({ where: { id }, data: { state: 'withdrawn', closedAt: at, outcome } })
      await tx.emergency.deleteMany({ where: { proposalId: id } })
      record({ action: 'proposal.withdrawn', subject: `proposal/${id}`, digest })
      const text = `${actor.name} withdrew "${proposal.title}".`
      await notify(call, write, call.snapshot.catalog, {
        type: 'proposal.withdrawn',
        proposal,
        text,
        userIds: proposal.authorIds,
      })
      return {}
    })
  },
})
