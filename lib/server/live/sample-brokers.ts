import { randomUUID } from 'node:crypto'
import { setTimeout } from 'node:timers/promises'
import { following, withRemembered } from '@/lib/live/following'
import { Observation } from '@/lib/live/observation'
import { silenceThreshold, unreadThreshold } from '@/lib/live/silence'
import { thresholdsOf } from '@/lib/live/thresholds'
import type { Context } from '../context'
import { logError } from '../log'
import { settleAlerts } from './alerts'
import { askBroker } from './ask-broker'
import type { ConnectionSettings } from './connection-settings'
import { declaredOn, driftFindings, lastObservation, remember, unknownOf } from './live-brokers'
import { saveSamples, shardsOf } from './samples'

/** How long a replica that has died holds up the others. One that lives renews its claim. */
const LEASE_MILLISECONDS = 15_000

/** Only one replica's update finds the round due. Whatever it writes after that is on condition of its claim. */
async function claimRound({ db }: Context, broker: string): Promise<string | undefined> {
  const claim = randomUUID()
  const { count } = await db.brokerConnection.updateMany({
    where: { broker, dueAt: { lte: new Date() } },
    data: { claim, dueAt: new Date(Date.now() + LEASE_MILLISECONDS) },
  })
  return count > 0 ? claim : undefined
}

async function runRound(
  context: Context,
  where: { broker: string; claim: string },
  stopping: AbortSignal,
): Promise<void> {
  const { db, vault, store } = context
  const { broker, claim } = where
  const connection = await db.brokerConnection.findFirst({ where, omit: { round: true } })
  if (!connection) return
  const startedAt = new Date()
  const released = { claim: null, dueAt: new Date(startedAt.getTime() + connection.everySeconds * 1000) }
  const { catalog } = await store.current()
  if (!catalog.get('Broker', broker)) return void (await db.brokerConnection.updateMany({ where, data: released }))

  const declared = declaredOn(catalog, broker)
  const settings = JSON.parse(vault.unseal(connection.sealedSettings)) as ConnectionSettings
  const previous = (await lastObservation(db, connection))?.round
  const wanted = withRemembered(declared.wanted(), previous, connection.ignored)
  const { result, failure } = await askBroker(settings, 'observe', wanted, stopping)
  if (stopping.aborted)
    return void (await db.brokerConnection.updateMany({ where, data: { claim: null, dueAt: startedAt } }))

  if (!result) {
    // It may have been unknown before this round, as when evseal itself was down.
    const failingSince = new Date(unknownOf(connection)?.since ?? startedAt)
    if ((await db.brokerConnection.updateMany({ where, data: { failure, failingSince } })).count === 0) return
    const silence = silenceThreshold(catalog, broker, { since: failingSince.toISOString(), reason: failure })
    await settleAlerts(context, catalog, broker, [silence], false)
  } else {
    const seen = new Observation(following(previous, result))
    const shards = shardsOf(declared, seen)
    const data = {
      round: JSON.stringify(seen.round),
      roundId: claim,
      sampledAt: new Date(result.at),
      failure: null,
      failingSince: null,
    }
    const isSaved = await db.$transaction(async (tx) => {
      if ((await tx.brokerConnection.updateMany({ where, data })).count === 0) return false
      await saveSamples(tx, broker, result.at, shards)
      return true
    })
    if (!isSaved) return
    remember(broker, claim, seen)
    const thresholds = thresholdsOf(declared, seen)
    const ofBroker = [silenceThreshold(catalog, broker), unreadThreshold(catalog, broker, thresholds)]
    await settleAlerts(context, catalog, broker, [...ofBroker, ...thresholds], true)
    // Worked out now, so that the next page finds it ready.
    await driftFindings(db, catalog)
  }
  await db.brokerConnection.updateMany({ where, data: released })
}

async function sampleIfDue(context: Context, broker: string, stopping: AbortSignal): Promise<void> {
  const claim = await claimRound(context, broker)
  if (!claim) return
  const renewal = setInterval(() => {
    const data = { dueAt: new Date(Date.now() + LEASE_MILLISECONDS) }
    context.db.brokerConnection
      .updateMany({ where: { broker, claim }, data })
      .catch((error) => logError('sampleBrokers', error))
  }, LEASE_MILLISECONDS / 3)
  await runRound(context, { broker, claim }, stopping).finally(() => clearInterval(renewal))
}

/** Until it is stopped. Brokers are sampled side by side, so that a slow one delays no other. */
export async function sampleBrokers(context: Context, stopping: AbortSignal): Promise<void> {
  const running = new Map<string, Promise<void>>()
  const report = (error: unknown): void => logError('sampleBrokers', error)
  while (await setTimeout(1000, true, { signal: stopping }).catch(() => false)) {
    const due = await context.db.brokerConnection
      .findMany({ where: { dueAt: { lte: new Date() } }, select: { broker: true } })
      .catch(report)
    for (const { broker } of due ?? []) {
      if (running.has(broker) || stopping.aborted) continue
      running.set(
        broker,
        sampleIfDue(context, broker, stopping)
          .catch(report)
          .finally(() => running.delete(broker)),
      )
    }
  }
  await Promise.all(running.values())
}
