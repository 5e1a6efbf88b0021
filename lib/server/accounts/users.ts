import * as z from 'zod'
import { name } from '@/lib/model/kinds/common'
import { type Role, ROLES } from '@/lib/model/roles'
import { transact } from '../ledger/transact'
import { found, Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { done, text } from '../views/inputs'
import { account, accountOf, roles } from './account'
import { checkPassword } from './check-password'
import { gains, recordRights } from './record-rights'
import { hashPassword, password } from './secrets'
import { commitMembership } from './teams'

export const getMe = defineUseCase({
  summary: 'The caller',
  permission: 'read',
  input: z.strictObject({}),
  output: account.extend({ unread: z.int(), isDemo: z.boolean(), hasPassword: z.boolean() }),
  run: async (_, { actor, db, isDemo }) => ({
    ...actor,
    isDemo,
    hasPassword: (await db.user.count({ where: { id: actor.id, passwordHash: { not: null } } })) > 0,
    unread: await db.notification.count({ where: { userId: actor.id, readAt: null } }),
  }),
})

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

export const changePassword = defineUseCase({
  summary: "Change the caller's password, which ends all their sessions",
  permission: 'read',
  input: z.strictObject({ current: z.string().max(1000), password }),
  output: done,
  async run(input, call) {
    const { id, email = id } = call.actor
    const guess = { email, password: input.current, knownAs: id }
    if (!(await checkPassword(guess, () => call.db.user.findUnique({ where: { id } }))))
      throw new Refusal('forbidden', 'That is not your current password.')
    const passwordHash = await hashPassword(input.password)
    return transact(call, id, async (write) => {
      await write.tx.session.deleteMany({ where: { userId: id } })
      recordRights(write, 'user.changed', await write.tx.user.update({ where: { id }, data: { passwordHash } }))
      return {}
    })
  },
})
