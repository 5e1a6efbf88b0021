import * as z from 'zod'
import { toMilliseconds } from '@/lib/model/duration'
import { name } from '@/lib/model/kinds/common'
import type { Role } from '@/lib/model/roles'
import type { Context } from '../context'
import { transact, type Write } from '../ledger/transact'
import { found, Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { done, line, text } from '../views/inputs'
import { email, roles } from './account'
import { createUser } from './record-rights'
import { hashPassword, INVITATION_PREFIX, newToken, password } from './secrets'
import { commitMembership } from './teams'

const LIFETIME = toMilliseconds('7d')
const FOUNDER_ROLES: Role[] = ['admin', 'approver']

/** A new link for an address ends the one before. The token goes after the "#", which no server or proxy logs. */
async function issueInvitation(
  { tx, at, record }: Write,
  url: string,
  invitee: string | null,
  granted: Role[],
): Promise<string> {
  const { token, hash } = newToken(INVITATION_PREFIX)
  await tx.invitation.deleteMany({ where: { email: invitee } })
  const { id } = await tx.invitation.create({
    data: { hash, email: invitee, roles: granted, expiresAt: new Date(at.getTime() + LIFETIME) },
  })
  record({ action: 'user.invited', subject: `invitation/${id}`, rights: { roles: granted, disabled: false } })
  return `${url}/join#${token}`
}

/** The one-time link that creates the first admin. Absent once there is one. */
export function founderLink(context: Context): Promise<string | undefined> {
  return transact(context, null, async (write) => {
    const hasAdmin = await write.tx.user.count({ where: { kind: 'person', roles: { has: 'admin' } } })
    return hasAdmin ? undefined : issueInvitation(write, context.url, null, FOUNDER_ROLES)
  })
}

export const inviteUser = defineUseCase({
  summary: 'Make a one-time link with which a person creates their account',
  permission: 'administer',
  input: z.strictObject({ email, roles, teams: z.array(name).default([]) }),
  output: z.object({ link: z.string() }),
  run: (input, call) =>
    commitMembership(call, input.email, input.teams, async (write) => {
      // A link for an existing account would let an admin sign as its holder.
      if (await write.tx.user.count({ where: { email: input.email } }))
        throw new Refusal('conflict', `${input.email} already has an account.`)
      return { link: await issueInvitation(write, call.url, input.email, input.roles) }
    }),
})

export const revokeInvitation = defineUseCase({
  summary: 'End an invitation',
  permission: 'administer',
  input: z.strictObject({ id: text }),
  output: done,
  run: ({ id }, call) =>
    transact(call, call.actor.id, async ({ tx, record }) => {
      const { roles: offered } = found(await tx.invitation.findUnique({ where: { id } }), 'such invitation')
      await tx.invitation.delete({ where: { id } })
      record({ action: 'user.invited', subject: `invitation/${id}`, rights: { roles: offered, disabled: true } })
      return {}
    }),
})

export const getInvitation = defineUseCase({
  summary: 'What an invitation offers. Its token is the bearer token',
  permission: 'invited',
  input: z.strictObject({}),
  output: z.object({ email: z.string().optional(), roles }),
  run: (_, { invitation }) => ({ email: invitation.email ?? undefined, roles: invitation.roles as Role[] }),
})

export const acceptInvitation = defineUseCase({
  summary: 'Create the account that an invitation offers. Its token is the bearer token',
  permission: 'invited',
  input: z.strictObject({ name: line, password, email: email.optional().describe('For the first admin.') }),
  output: z.object({ email: z.string() }),
  async run(input, call) {
    const { invitation } = call
    const address = invitation.email ?? input.email
    if (!address) throw new Refusal('invalid', 'email: Write an email address.')
    const passwordHash = await hashPassword(input.password)
    return transact(call, null, async (write) => {
      const { tx } = write
      const { count } = await tx.invitation.deleteMany({ where: { id: invitation.id } })
      if (count === 0) throw new Refusal('unauthenticated', 'This link has been used.')
      if (await tx.user.count({ where: { email: address } }))
        throw new Refusal('conflict', `${address} already has an account.`)
      const data = { kind: 'person', name: input.name, email: address, passwordHash, roles: invitation.roles }
      await createUser(write, data)
      return { email: address }
    })
  },
})
