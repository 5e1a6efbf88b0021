import * as z from 'zod'
import { transact } from '../ledger/transact'
import { Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { done } from '../views/inputs'
import { account } from './account'
import { checkPassword } from './check-password'
import { recordRights } from './record-rights'
import { hashPassword, password } from './secrets'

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
