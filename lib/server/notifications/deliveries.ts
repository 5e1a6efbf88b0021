import * as z from 'zod'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { done, text } from '../views/inputs'
import type { Message } from './notify'

const SHOWN = 50

export const listDeliveries = defineUseCase({
  summary: 'Emails and webhook calls: those that are failing, then the latest others',
  permission: 'administer',
  input: z.strictObject({}),
  output: z.object({
    deliveries: z.array(
      z.object({
        id: z.string(),
        transport: z.string(),
        recipient: z.string(),
        text: z.string(),
        state: z.string().describe('pending, sent or failed.'),
        attempts: z.int(),
        lastError: z.string().optional(),
        at: z.string(),
      }),
    ),
  }),
  async run(_, { db }) {
    const latest = { orderBy: { createdAt: 'desc' }, take: SHOWN } as const
    const rows = [
      ...(await db.outboxMessage.findMany({ where: { lastError: { not: null } }, ...latest })),
      ...(await db.outboxMessage.findMany({ where: { lastError: null }, ...latest })),
    ]
    return {
      deliveries: rows.map(({ body, lastError, createdAt, dueAt, ...row }) => ({
        ...row,
        text: (JSON.parse(body) as Message).text,
        lastError: lastError ?? undefined,
        at: createdAt.toISOString(),
      })),
    }
  },
})

export const retryDelivery = defineUseCase({
  summary: 'Try a failing delivery again now',
  permission: 'administer',
  input: z.strictObject({ id: text }),
  output: done,
  async run({ id }, { db }) {
    const { count } = await db.outboxMessage.updateMany({
      where: { id, lastError: { not: null } },
      data: { state: 'pending', dueAt: new Date() },
    })
    return found(count > 0 ? {} : undefined, 'such failing delivery')
  },
})
