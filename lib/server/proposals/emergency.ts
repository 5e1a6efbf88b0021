import * as z from 'zod'
import type { Catalog } from '@/lib/model/catalog'
import { digestOf } from '@/lib/model/digest'
import { can } from '@/lib/model/roles'
import { policyOf } from '@/lib/rules/policy'
import { type Account, activePeople } from '../accounts/account'
import type { Emergency, Proposal } from '../database/generated/client'
import { transact } from '../ledger/transact'
import { notify } from '../notifications/notify'
import { found, Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { done, prose, rowNumber } from '../views/inputs'
import { writeComment } from './comments'
import { publication, publish } from './publish-proposal'
import { assessProposal, isAuthor } from './review'
import { findOpenProposal, findProposal } from './revision'

export function allowsEmergency(catalog: Catalog): boolean {
  return policyOf(catalog).emergencyPublish ?? true
}

export function mayConfirm(
  proposal: Proposal,
  { requestedById }: Pick<Emergency, 'requestedById'>,
  user: Account,
): boolean {
  return can(user, 'declareEmergency') && user.id !== requestedById && !isAuthor(proposal, user)
}

/** An approver of an owning team who had no hand in it, or failing that a security approver. */
export function mayReviewEmergency(proposal: Proposal, emergency: Emergency, user: Account): boolean {
  const { teams, confirmedById, reviewedAt } = emergency
  const isAsked =
    teams.length === 0 || user.roles.includes('security') || teams.some((team) => user.teams.includes(team))
  return (
    confirmedById !== null &&
    !reviewedAt &&
    can(user, 'approve') &&
    isAsked &&
    user.id !== confirmedById &&
    mayConfirm(proposal, emergency, user)
  )
}

function demandAllowed(catalog: Catalog): void {
  if (!allowsEmergency(catalog)) throw new Refusal('forbidden', 'The policy allows no emergency publishing.')
}

export const requestEmergency = defineUseCase({
  summary: 'Ask a second person to publish a proposal without its missing votes',
  permission: 'declareEmergency',
  input: z.strictObject({
    id: rowNumber,
    revision: rowNumber.optional(),
    reason: prose.min(10, 'Say why this cannot wait.'),
  }),
  output: done,
  async run({ id, revision: seen, reason }, call) {
    const {
      actor,
      snapshot: { catalog },
    } = call
    demandAllowed(catalog)
    const { number, assessment } = await assessProposal(call, await findOpenProposal(call.db, id, seen))
    return transact(call, actor.id, async (write) => {
      const { tx, at, record } = write
      const proposal = await findOpenProposal(tx, id, number)
      const request = { reason, requestedById: actor.id, requestedAt: at }
      await tx.emergency.upsert({ where: { proposalId: id }, create: { proposalId: id, ...request }, update: request })
      record({ action: 'emergency.requested', subject: `proposal/${id}`, digest: digestOf({ reason }) })
      await notify(call, write, catalog, {
        type: 'emergency.requested',
        proposal,
        text: `${actor.name} asks to publish "${proposal.title}" as an emergency. A second person has to confirm.`,
        userIds: (await activePeople(tx, catalog))
          .filter((user) => mayConfirm(proposal, request, user))
          .map((user) => user.id),
        teams: assessment.signOffs.flatMap(({ team }) => team ?? []),
      })
      return {}
    })
  },
})

export const confirmEmergency = defineUseCase({
  summary: 'As the second person, publish a proposal as an emergency. Findings and fixed sign-offs still block',
  permission: 'declareEmergency',
  input: z.strictObject({ id: rowNumber, revision: rowNumber.optional() }),
  output: publication,
  run: ({ id, revision }, call) =>
    publish(call, id, revision, async ({ tx }, proposal, teams) => {
      const { catalog } = call.store.known
      demandAllowed(catalog)
      const request = await tx.emergency.findUnique({ where: { proposalId: id } })
      const people = await activePeople(tx, catalog)
      const requester = people.find((user) => user.id === request?.requestedById)
      if (!request || !requester || !can(requester, 'declareEmergency')) {
        throw new Refusal(
          'conflict',
          'An approver or admin first has to ask for an emergency publish of this revision, with a reason.',
        )
      }
      if (!people.some((user) => user.id === call.actor.id && mayConfirm(proposal, request, user))) {
        throw new Refusal(
          'forbidden',
          'An emergency needs a second approver or admin, who neither asked for it nor wrote the proposal.',
        )
      }
      await tx.emergency.update({ where: { proposalId: id }, data: { confirmedById: call.actor.id, teams } })
      return [requester.id, call.actor.id]
    }),
})

export const reviewEmergency = defineUseCase({
  summary: 'Close the review that an emergency publish opened',
  permission: 'approve',
  input: z.strictObject({ id: rowNumber, comment: prose.min(1, 'Say what you found.') }),
  output: done,
  run: ({ id, comment }, call) =>
    transact(call, call.actor.id, async (write) => {
      const { tx, at, record } = write
      const proposal = await findProposal(tx, id)
      const where = { proposalId: id, confirmedById: { not: null }, reviewedAt: null }
      const emergency = found(await tx.emergency.findFirst({ where }), `open emergency review on proposal ${id}`)
      if (!mayReviewEmergency(proposal, emergency, call.actor)) {
        throw new Refusal(
          'forbidden',
          'The review takes an approver of an owning team, or a security approver, who had no hand in the publish.',
        )
      }
      await tx.emergency.update({ where: { proposalId: id }, data: { reviewedById: call.actor.id, reviewedAt: at } })
      await writeComment(write, proposal, call.actor.id, { body: comment })
      record({ action: 'emergency.reviewed', subject: `proposal/${id}` })
      return {}
    }),
})
