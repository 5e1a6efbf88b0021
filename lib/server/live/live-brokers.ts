// What the last round saw, as each process reads it. Nothing here talks to a broker.

import { Declared } from '@/lib/live/declared'
import { driftOf } from '@/lib/live/drift'
import { gapsAbout, silenceOf } from '@/lib/live/gaps'
import { Observation, type Round, type Unknown } from '@/lib/live/observation'
import type { Catalog } from '@/lib/model/catalog'
import type { ResourceKey } from '@/lib/model/keys'
import type { Resource } from '@/lib/model/resource'
import { DRIFT } from '@/lib/rules/live/drift'
import type { RuleFinding } from '@/lib/rules/run'
import type { Queries } from '../database/database'
import type { BrokerConnection } from '../database/generated/client'

const GRACE_SECONDS = 60

/** A connection without its two large columns. */
type Status = Omit<BrokerConnection, 'round' | 'sealedSettings'>

export interface LiveBroker {
  name: string
  connection: Status
  declared: Declared
  /** Set while nothing that was seen can be taken for the present. */
  unknown?: Unknown
  /** The last round that worked, however old. */
  lastSeen?: Observation
  /** That round, while it still counts. */
  seen?: Observation
}

const observations = new Map<string, { id: string; loading: Promise<Observation | undefined> }>()
const declarations = new WeakMap<Catalog, Map<string, Declared>>()
const drifts = new WeakMap<Declared, { seen: Observation; ignored: string; findings: RuleFinding[] }>()

export function declaredOn(catalog: Catalog, broker: string): Declared {
  const ofCatalog = declarations.get(catalog) ?? new Map<string, Declared>()
  const declared = ofCatalog.get(broker) ?? new Declared(catalog, broker)
  declarations.set(catalog, ofCatalog.set(broker, declared))
  return declared
}

/** Saves the sampler's own process from reading back what it has just written. */
export function remember(broker: string, id: string, seen: Observation): void {
  observations.set(broker, { id, loading: Promise.resolve(seen) })
}

export function lastObservation(db: Queries, { broker, roundId: id }: Status): Promise<Observation | undefined> {
  if (!id) return Promise.resolve(undefined)
  const held = observations.get(broker)
  if (held?.id === id) return held.loading
  const loading = db.brokerConnection
    .findUnique({ where: { broker }, select: { round: true } })
    .then((row) => (row?.round ? new Observation(JSON.parse(row.round) as Round) : undefined))
  observations.set(broker, { id, loading })
  loading.catch(() => observations.delete(broker))
  return loading
}

export function unknownOf({ failure, failingSince, sampledAt, changedAt, everySeconds }: Status): Unknown | undefined {
  if (failure && failingSince) return { since: failingSince.toISOString(), reason: failure }
  if (!sampledAt) return { since: changedAt.toISOString(), reason: 'The first round has not finished.' }
  const isOverdue = Date.now() - sampledAt.getTime() > (2 * everySeconds + GRACE_SECONDS) * 1000
  return isOverdue ? { since: sampledAt.toISOString(), reason: 'No round has finished since then.' } : undefined
}

export function listStatuses(db: Queries): Promise<Status[]> {
  return db.brokerConnection.findMany({ omit: { round: true, sealedSettings: true }, orderBy: { broker: 'asc' } })
}

/** The catalog's brokers that have a connection, by name. */
export async function liveBrokers(db: Queries, catalog: Catalog): Promise<Map<string, LiveBroker>> {
  const brokers = new Map<string, LiveBroker>()
  for (const connection of await listStatuses(db)) {
    const name = connection.broker
    if (!catalog.get('Broker', name)) continue
    const [lastSeen, unknown] = [await lastObservation(db, connection), unknownOf(connection)]
    brokers.set(name, {
      name,
      connection,
      unknown,
      lastSeen,
      seen: unknown ? undefined : lastSeen,
      get declared() {
        return declaredOn(catalog, name)
      },
    })
  }
  return brokers
}

function brokerNamesOf(catalog: Catalog, resource: Resource): (string | undefined)[] {
  if (resource.kind === 'Broker') return [resource.name]
  if (resource.kind === 'Channel') return [resource.broker, ...(resource.alternateBrokers ?? [])]
  if (resource.kind !== 'Service') return []
  const uses = [...(resource.produces ?? []), ...(resource.consumes ?? [])]
  return uses.map(({ channel }) => catalog.get('Channel', channel)?.broker)
}

export async function liveBrokersOf(db: Queries, catalog: Catalog, resource: Resource): Promise<LiveBroker[]> {
  const names = brokerNamesOf(catalog, resource)
  return names.length > 0
    ? [...(await liveBrokers(db, catalog)).values()].filter(({ name }) => names.includes(name))
    : []
}

/** Drift stays while a broker is silent, or an outage would look like a cure. */
export function findingsOn({ name, connection, declared, unknown, lastSeen: seen }: LiveBroker): RuleFinding[] {
  const silence = unknown ? silenceOf(declared.catalog, name, unknown) : []
  if (!seen) return silence
  const ignored = JSON.stringify(connection.ignored)
  let drift = drifts.get(declared)
  if (drift?.seen !== seen || drift.ignored !== ignored)
    drifts.set(declared, (drift = { seen, ignored, findings: driftOf(declared, seen, connection.ignored) }))
  return [...silence, ...drift.findings]
}

/** A silent broker is a finding on all that is on it, or their pages would say that nothing is wrong. */
export function findingsAbout(broker: LiveBroker, key: ResourceKey): RuleFinding[] {
  const own = findingsOn(broker).filter(
    ({ rule, resource, about }) => resource === key || (rule === DRIFT.unknown.id && !about),
  )
  return [...(broker.seen ? gapsAbout(broker.declared, broker.seen, key) : []), ...own]
}

export async function driftFindings(db: Queries, catalog: Catalog): Promise<RuleFinding[]> {
  return [...(await liveBrokers(db, catalog)).values()].flatMap(findingsOn)
}
