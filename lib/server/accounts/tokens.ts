import * as z from 'zod'
import { toMilliseconds } from '@/lib/model/duration'
import { can } from '@/lib/model/roles'
import { transact, type Write } from '../ledger/transact'
import { found, Refusal } from '../refusal'
import { defineUseCase, demand } from '../use-case'
import { done, line, text } from '../views/inputs'
import { createUser } from './record-rights'
import { newToken, TOKEN_PREFIX } from './secrets'

export async function issueToken(
  { tx, at, record }: Write,
  userId: string,
  name: string,
  days: number,
): Promise<{ id: string; token: string }> {
  const { token, hash } = newToken(TOKEN_PREFIX)
  const { id } = await tx.apiToken.create({
    data: { hash, name, userId, expiresAt: new Date(at.getTime() + toMilliseconds(`${days}d`)) },
  })
  record({ action: 'token.issued', subject: `token/${id}` })
  return { id, token }
}

export const createToken = defineUseCase({
  summary: 'Make a token for the caller or, as an admin, for a service. It is shown once',
  permission: 'read',
  input: z.strictObject({
    name: line,
    days: z.int().min(1).max(730).default(90),
    serviceRole: z.enum(['viewer', 'author']).optional().describe('Makes it the token of a service of that name.'),
  }),
  output: z.object({ id: z.string(), token: z.string() }),
  run({ name, days, serviceRole }, call) {
    if (serviceRole) demand('administer', call)
    else if (!call.isInteractive)
      throw new Refusal('forbidden', 'A token cannot make itself a successor. Sign in to the portal.')
    return transact(call, call.actor.id, async (write) => {
      if (!serviceRole) return issueToken(write, call.actor.id, name, days)
      const service = await createUser(write, { kind: 'service', name, roles: [serviceRole] })
      return issueToken(write, service.id, name, days)
    })
  },
})

export const listTokens = defineUseCase({
  summary: "The caller's tokens that still work, or for an admin everyone's",
  permission: 'read',
  input: z.strictObject({}),
  output: z.object({
    tokens: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        holder: z.string(),
        isService: z.boolean(),
        createdAt: z.string(),
        expiresAt: z.string(),
      }),
    ),
  }),
  async run(_, { db, actor }) {
    const rows = await db.apiToken.findMany({
      where: {
        revokedAt: null,
        expiresAt: { gt: new Date() },
        userId: can(actor, 'administer') ? undefined : actor.id,
      },
      include: { user: true },
      orderBy: { createdAt: 'desc' },
    })
    return {
      tokens: rows.map(({ id, name, user, createdAt, expiresAt }) => ({
        id,
        name,
        holder: user.name,
        isService: user.kind === 'service',
        createdAt: createdAt.toISOString(),
        expiresAt: expiresAt.toISOString(),
      })),
    }
  },
})

export const revokeToken = defineUseCase({
  summary: "End one of the caller's tokens or, as an admin, anyone's",
  permission: 'read',
  input: z.strictObject({ id: text }),
  output: done,
  run: ({ id }, call) =>
    transact(call, call.actor.id, async ({ tx, at, record }) => {
      const { userId } = found(await tx.apiToken.findUnique({ where: { id, revokedAt: null } }), 'such token')
      if (userId !== call.actor.id) demand('administer', call)
      await tx.apiToken.update({ where: { id }, data: { revokedAt: at } })
      record({ action: 'token.revoked', subject: `token/${id}` })
      return {}
    }),
})
