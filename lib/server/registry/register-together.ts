// A commit waits for the disk. Registrations that arrive meanwhile share the next one.

import { setTimeout } from 'node:timers/promises'
import { commit } from '../catalog/commit'
import type { CatalogStore } from '../catalog/store'
import type { Call } from '../use-case'
import type { Outcome, Registration } from './plan-registration'
import { unreviewed } from './reviewed-write'

interface Waiting {
  call: Call
  registration: Registration
  resolve(outcome: Outcome): void
  reject(error: unknown): void
}

const MOST_IN_A_COMMIT = 200
const MOST_MILLISECONDS_WAITED = 4

const queues = new WeakMap<CatalogStore, Set<Waiting>>()

/** A publication has one author, and gives a subject one version. */
function takeBatch(queue: Set<Waiting>, actorId: string): Waiting[] {
  const bySubject = new Map<string, Waiting>()
  for (const waiting of queue) {
    const { name } = waiting.registration.submission
    if (waiting.call.actor.id !== actorId || bySubject.has(name)) continue
    queue.delete(waiting)
    if (bySubject.set(name, waiting).size === MOST_IN_A_COMMIT) break
  }
  return [...bySubject.values()]
}

async function commitBatch(call: Call, queue: Set<Waiting>): Promise<number> {
  const batch = takeBatch(queue, call.actor.id)
  const registrations = batch.map(({ registration }) => registration)
  try {
    const settled = await commit(call, call.actor.id, async () => {
      const { outcomes, revisions } = await call.engine.run('planTogether', registrations)
      return unreviewed(call, 'exempt', { revisions }, outcomes)
    })
    for (const [index, outcome] of settled.entries()) batch[index]?.resolve(outcome)
  } catch (error) {
    for (const { reject } of batch) reject(error)
  }
  return batch.length
}

async function drain(store: CatalogStore, queue: Set<Waiting>): Promise<void> {
  // A set's iteration skips what has been taken, and visits what is added during it.
  for (const { call } of queue) {
    // Clients that have just been answered are about to send their next, and a moment's wait lets them share.
    const expected = (await commitBatch(call, queue)) + queue.size
    for (let waited = 0; expected > 1 && queue.size < expected && waited < MOST_MILLISECONDS_WAITED; waited++)
      await setTimeout(1)
  }
  queues.delete(store)
}

/** Publishes a registration that takes no review, and returns what came of it either way. */
export function registerTogether(call: Call, registration: Registration): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    const waiting = { call, registration, resolve, reject }
    if (queues.get(call.store)?.add(waiting)) return
    const queue = new Set([waiting])
    queues.set(call.store, queue)
    void drain(call.store, queue)
  })
}
