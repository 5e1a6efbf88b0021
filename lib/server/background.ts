import { setMaxListeners } from 'node:events'
import { setTimeout } from 'node:timers/promises'
import { sampleBaseline } from './catalog/get-health'
import { compareRegistries } from './connections/compare-registries'
import { pushApproved } from './connections/push-approved'
import { runImports } from './connections/run-imports'
import type { Context } from './context'
import { followHead } from './follow-head'
import { sampleBrokers } from './live/sample-brokers'
import { expireSamples } from './live/samples'
import { logError } from './log'
import { drainOutbox } from './notifications/outbox'
import { chaseReviews } from './proposals/chase-reviews'
import { reseedSources } from './sources/reseed'

const JOBS = [
  { job: followHead, everySeconds: 0.25 },
  { job: drainOutbox, everySeconds: 1 },
  { job: runImports, everySeconds: 0.5 },
  { job: pushApproved, everySeconds: 1 },
  { job: compareRegistries, everySeconds: 1 },
  { job: sampleBrokers, everySeconds: 0 },
  { job: chaseReviews, everySeconds: 5 },
  { job: reseedSources, everySeconds: 5 },
  { job: sampleBaseline, everySeconds: 60 },
  { job: expireSamples, everySeconds: 120 },
]

/** Every replica runs every job; each is safe beside its twins. Returns a way to stop them that waits for the last run. */
export function startBackgroundJobs(context: Context): () => Promise<void> {
  const stopping = new AbortController()
  // Each job, and each broker's round, listens.
  setMaxListeners(0, stopping.signal)
  const loops = JOBS.map(async ({ job, everySeconds }) => {
    while (await setTimeout(everySeconds * 1000, true, { signal: stopping.signal }).catch(() => false)) {
      await job(context, stopping.signal).catch((error) => logError(job.name, error))
    }
  })
  return async () => {
    stopping.abort()
    await Promise.all(loops)
  }
}
