import type { Context } from '../context'
import type { OutboxMessage } from '../database/generated/client'
import type { Message } from './notify'
import { sendEmail } from './send-email'
import { sendWebhook } from './send-webhook'

const RETRY_SECONDS = [1, 5, 30, 120, 600, 1800, 7200, 21_600]
const LEASE_SECONDS = 60
const BATCH = 20

const inSeconds = (seconds: number): Date => new Date(Date.now() + seconds * 1000)

async function deliver(context: Context, row: OutboxMessage): Promise<void> {
  const where = { id: row.id }
  const attempts = row.attempts + 1
  try {
    await (row.transport === 'email' ? sendEmail : sendWebhook)(context, row, JSON.parse(row.body) as Message)
  } catch (error) {
    const { message, cause } = error as Error
    const lastError = (cause instanceof Error && cause.message ? cause.message : message)
      .replaceAll('\0', '')
      .slice(0, 500)
    const wait = RETRY_SECONDS[row.attempts]
    const next = wait === undefined ? { state: 'failed' } : { dueAt: inSeconds(wait) }
    await context.db.outboxMessage.updateMany({ where, data: { attempts, lastError, ...next } })
    return
  }
  await context.db.outboxMessage.updateMany({ where, data: { attempts, state: 'sent', lastError: null } })
}

/** Sends what is due. Claiming a message moves its time on, so no other replica takes it unless this one dies. */
export async function drainOutbox(context: Context): Promise<void> {
  for (;;) {
    const claimed = await context.db.$queryRaw<OutboxMessage[]>`
      UPDATE "OutboxMessage" SET "dueAt" = ${inSeconds(LEASE_SECONDS)}
      WHERE id IN (
        SELECT id FROM "OutboxMessage" WHERE state = 'pending' AND "dueAt" <= ${new Date()}
        ORDER BY "dueAt" LIMIT ${BATCH} FOR UPDATE SKIP LOCKED
      )
      RETURNING *`
    await Promise.all(claimed.map((row) => deliver(context, row)))
    if (claimed.length < BATCH) return
  }
}
