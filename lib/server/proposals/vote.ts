import * as z from 'zod'
import { allOf } from '@/lib/model/prose'
import { isAskedToSign, requirementsOf } from '@/lib/review/requirements'
import { transact } from '../ledger/transact'
import { notify } from '../notifications/notify'
import { Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { requirement } from '../views/engine'
import { prose, rowNumber, text } from '../views/inputs'
import { writeComment } from './comments'
import { assessProposal, isAuthor, reviewStateOf } from './review'
import { findOpenProposal } from './revision'

export const vote = defineUseCase({
  summary: 'Approve a proposal, or ask for changes. The vote holds for its current revision alone',
  permission: 'approve',
  input: z.strictObject({
    id: rowNumber,
    revision: rowNumber.optional().describe('The revision that the caller read. A later one is refused.'),
    verdict: z.enum(['approve', 'request-changes']),
    fields: z
      .array(text)
      .default([])
      .describe("The protected fields that a security approver signs: each requirement's `field`."),
    comment: prose.optional(),
  }),
  output: z.object({ requirements: z.array(requirement), isReady: z.boolean() }),
  async run({ id, revision: seen, verdict, fields, comment }, call) {
    const { actor, snapshot } = call
    const revision = await assessProposal(call, await findOpenProposal(call.db, id, seen))
    const { signOffs } = revision.assessment
    const unknown = fields.find((field) => !signOffs.some((signOff) => signOff.field === field))
    if (unknown) throw new Refusal('invalid', `This proposal asks for no sign-off on ${unknown}.`)
    if (fields.length > 0 && !actor.roles.includes('security'))
      throw new Refusal('forbidden', 'Only a security approver signs a protected field.')

    return transact(call, actor.id, async (write) => {
      const { tx, at, record } = write
      const proposal = await findOpenProposal(tx, id, revision.number)
      const state = await reviewStateOf(tx, snapshot.catalog, proposal, revision)
      const needed = (): string =>
        allOf(
          requirementsOf(state)
            .filter(({ id: needs }) => signOffs.some((signOff) => signOff.id === needs))
            .map(({ label }) => label.replace(/^\p{Lu}/u, (first) => first.toLowerCase())),
        )
      if (isAuthor(proposal, actor)) {
        throw new Refusal(
          'forbidden',
          `You wrote a revision of this proposal, so you cannot review it.${signOffs.length > 0 ? ` It needs ${needed()}.` : ''}`,
        )
      }
      if (signOffs.length > 0 && !isAskedToSign(actor.id, state))
        throw new Refusal('forbidden', `This is not yours to sign. It needs ${needed()}.`)

      const { rightsGrantedAt } = await tx.user.findUniqueOrThrow({ where: { id: actor.id } })
      await tx.vote.createMany({
        data: {
          proposalId: id,
          revision: revision.number,
          userId: actor.id,
          verdict,
          fields,
          at,
          rightIsNew: rightsGrantedAt > proposal.openedAt,
        },
      })
      const action = verdict === 'approve' ? 'proposal.approved' : 'proposal.changes-requested'
      record({ action, subject: `proposal/${id}`, digest: revision.digest })
      if (comment) await writeComment(write, proposal, actor.id, { body: comment })
      await notify(call, write, snapshot.catalog, {
        type: action,
        proposal,
        text: `${actor.name} ${verdict === 'approve' ? 'approved' : 'asks for changes to'} "${proposal.title}".`,
        userIds: state.authorIds,
      })

      const votes = [...state.votes.filter(({ userId }) => userId !== actor.id), { userId: actor.id, verdict, fields }]
      const requirements = requirementsOf({ ...state, votes })
      return { requirements, isReady: requirements.every(({ met }) => met) }
    })
  },
})
