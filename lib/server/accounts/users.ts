import * as z from 'zod'
import { name } from '@/lib/model/kinds/common'
import { type Role, ROLES } from '@/lib/model/roles'
import { found, Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { done, text } from '../views/inputs'
import { account, accountOf, roles } from './account'
import { gains, recordRights } from './record-rights'
import { commitMembership } from './teams'

export const listUsers = defineUseCase({
  summary: 'Every account, and the invitations that are still open',
  permission: 'administer',
  input: z.strictObject({}),
  output: z.object({
    users: z.array(
      account.extend({ grantedRoles: z.array(z.enum(ROLES)), disabled: z.boolean(), usesSso: z.boolean() }),
    ),
    invitations: z.array(z.object({ id: z.string(), email: z.string(), roles, expiresAt: z.string() })),
  }),
  async run(_, { db, snapshot }) {
    const users = await db.user.findMany({ orderBy: { name: 'asc' } })
    const invitations = await db.invitation.findMany({ where: { email: { not: null }, expiresAt: { gt: new Date() } } })
    return {
      users: users.map((user) => ({
        ...accountOf(user, snapshot.catalog),
        grantedRoles: user.roles as Role[],
        disabled: user.disabled,
        usesSso: user.oidcSubject !== null,
      })),
      invitations: invitations.map((open) => ({
        id: open.id,
        email: open.email ?? '',
        roles: open.roles as Role[],
        expiresAt: open.expiresAt.toISOString(),
      })),
    }
  },
})

export const updateUser = defineUseCase({
  summary: "Change an account's roles or teams, or disable it",
  permission: 'administer',
  input: z.strictObject({
    id: text,
    roles: roles.optional(),
    teams: z.array(name).optional(),
    disabled: z.boolean().optional(),
  }),
  output: done,
  async run({ id, teams, ...changes }, call) {
    const { email } = found(await call.db.user.findUnique({ where: { id } }), 'such user')
    return commitMembership(call, email, teams, async (write) => {
      const { tx, at } = write
      const before = await tx.user.findUniqueOrThrow({ where: { id } })
      const isGrant = gains(before.roles, changes.roles ?? []) || (before.disabled && changes.disabled === false)
      const user = await tx.user.update({
        where: { id },
        data: { ...changes, rightsGrantedAt: isGrant ? at : undefined },
      })
      const isAdmin = [{ roles: { has: 'admin' } }, { groupRoles: { has: 'admin' } }]
      if ((await tx.user.count({ where: { kind: 'person', disabled: false, OR: isAdmin } })) === 0) {
        throw new Refusal('conflict', 'That would leave no admin. Make someone else an admin first.')
      }
      if (user.disabled) await tx.session.deleteMany({ where: { userId: id } })
      recordRights(write, 'user.changed', user)
      return {}
    })
  },
})
