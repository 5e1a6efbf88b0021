import { randomBytes } from 'node:crypto'
import * as z from 'zod'
import { link, name } from '@/lib/model/kinds/common'
import { transact } from '../ledger/transact'
import { found, Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { done } from '../views/inputs'
import type { Message } from './notify'
import { SECRET_PREFIX } from './send-webhook'

const format = z.enum(['cloudevents', 'slack'])

export const createWebhook = defineUseCase({
  summary: 'Add a webhook, and send it a first message. Its signing secret is shown once, and its address never again',
  permission: 'administer',
  input: z.strictObject({
    name,
    url: link,
    format: format.default('cloudevents'),
    getsAll: z.boolean().default(true).describe('Otherwise it gets only what concerns the teams that name it.'),
  }),
  output: z.object({ secret: z.string() }),
  run: ({ url, ...webhook }, call) =>
    transact(call, call.actor.id, async ({ tx, at, record }) => {
      const { host, username, password } = new URL(url)
      if (username || password)
        throw new Refusal('invalid', 'url: Leave out the user and password. Each request is signed instead.')
      if (await tx.webhook.count({ where: { name: webhook.name } }))
        throw new Refusal('conflict', `There is already a webhook named "${webhook.name}".`)
      const secret = SECRET_PREFIX + randomBytes(24).toString('base64')
      await tx.webhook.create({
        data: { ...webhook, host, sealedUrl: call.vault.seal(url), sealedSecret: call.vault.seal(secret) },
      })
      const greeting: Message = {
        type: 'webhook.added',
        text: `${call.actor.name} connected this webhook.`,
        url: call.url,
        at: at.toISOString(),
        teams: [],
      }
      await tx.outboxMessage.create({
        data: { transport: 'webhook', recipient: webhook.name, body: JSON.stringify(greeting), dueAt: at },
      })
      record({ action: 'webhook.changed', subject: `webhook/${webhook.name}` })
      return { secret }
    }),
})

export const removeWebhook = defineUseCase({
  summary: 'Remove a webhook, with what has not been sent to it',
  permission: 'administer',
  input: z.strictObject({ name }),
  output: done,
  run: (where, call) =>
    transact(call, call.actor.id, async ({ tx, record }) => {
      found(await tx.webhook.findUnique({ where }), `webhook named "${where.name}"`)
      await tx.webhook.delete({ where })
      await tx.outboxMessage.deleteMany({
        where: { transport: 'webhook', recipient: where.name, state: { not: 'sent' } },
      })
      record({ action: 'webhook.changed', subject: `webhook/${where.name}` })
      return {}
    }),
})

export const listWebhooks = defineUseCase({
  summary: 'The webhooks, and whether email is set up',
  permission: 'administer',
  input: z.strictObject({}),
  output: z.object({
    sendsEmail: z.boolean(),
    webhooks: z.array(z.object({ name: z.string(), host: z.string(), format: z.string(), getsAll: z.boolean() })),
  }),
  run: async (_, { db, config }) => ({
    sendsEmail: config.mail !== undefined,
    webhooks: await db.webhook.findMany({
      select: { name: true, host: true, format: true, getsAll: true },
      orderBy: { name: 'asc' },
    }),
  }),
})
