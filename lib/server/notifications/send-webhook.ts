import { createHmac } from 'node:crypto'
import type { Context } from '../context'
import type { OutboxMessage } from '../database/generated/client'
import type { Message } from './notify'

export const SECRET_PREFIX = 'whsec_'
const TIMEOUT = 15_000

function slackBody({ text, url }: Message): object {
  // These three are all that Slack reads as markup for links and mentions.
  const plain = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
  return { text: `${plain} <${url}|Open in evseal>` }
}

function cloudEventBody(id: string, source: string, { type, at, ...data }: Message): object {
  const subject = data.proposal && `proposals/${data.proposal.id}`
  return {
    specversion: '1.0',
    id,
    source,
    type: `evseal.${type}`,
    subject,
    time: at,
    datacontenttype: 'application/json',
    data,
  }
}

/** Signed as the Standard Webhooks specification says. A retry keeps its id, by which a receiver drops repeats. */
export async function sendWebhook(
  { db, vault, url }: Context,
  { id, recipient }: OutboxMessage,
  message: Message,
): Promise<void> {
  const webhook = await db.webhook.findUnique({ where: { name: recipient } })
  if (!webhook) throw new Error('The webhook has been removed.')
  const isSlack = webhook.format === 'slack'
  const body = JSON.stringify(isSlack ? slackBody(message) : cloudEventBody(id, url, message))
  const timestamp = String(Math.floor(Date.now() / 1000))
  const key = Buffer.from(vault.unseal(webhook.sealedSecret).slice(SECRET_PREFIX.length), 'base64')

  const response = await fetch(vault.unseal(webhook.sealedUrl), {
    method: 'POST',
    body,
    headers: {
      'content-type': isSlack ? 'application/json' : 'application/cloudevents+json',
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`,
    },
    // A redirect could lead to a host that no admin has configured.
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT),
  })
  await response.body?.cancel()
  if (!response.ok) throw new Error(`${webhook.host} answered ${response.status}.`)
}
