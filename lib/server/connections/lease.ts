import { randomUUID } from 'node:crypto'
import type { Context } from '../context'

const LEASE_SECONDS = 6

/**
 * Does a connection's job on one replica at a time, and nothing where another is at it. The lease is renewed while the
 * work goes on, so a crash holds the job up for seconds. The signal fires when the server stops or the lease is lost.
 */
export async function withLease(
  { db }: Context,
  task: { connectionName: string; job: 'import' | 'push' | 'compare' },
  stopping: AbortSignal,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const holder = randomUUID()
  const until = (): Date => new Date(Date.now() + LEASE_SECONDS * 1000)
  await db.connectionLease.deleteMany({ where: { ...task, until: { lt: new Date() } } })
  const claim = await db.connectionLease.createMany({ data: { ...task, holder, until: until() }, skipDuplicates: true })
  if (claim.count === 0) return

  const where = { ...task, holder }
  const ended = new AbortController()
  const end = (): void => ended.abort()
  const renewal = setInterval(
    () => {
      db.connectionLease.updateMany({ where, data: { until: until() } }).then(({ count }) => count || end(), end)
    },
    (LEASE_SECONDS * 1000) / 4,
  )
  stopping.addEventListener('abort', end)
  try {
    if (!stopping.aborted) await work(ended.signal)
  } catch (error) {
    if (!ended.signal.aborted) throw error
  } finally {
    clearInterval(renewal)
    stopping.removeEventListener('abort', end)
    await db.connectionLease.deleteMany({ where })
  }
}
