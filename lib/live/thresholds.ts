import { keyOf, type ResourceKey } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import { consumersOf } from '@/lib/model/topology'
import type { Declared } from './declared'
import type { Observation, Unknown } from './observation'
import { numberText } from './quantities'
import { type Reading, readLag, readTopic } from './readings'

/** A limit that a contract states, beside what was measured. */
export interface Threshold {
  /** It survives a change of the limit, and a reordering of the contract. */
  key: string
  kind: 'lag' | 'dead-letters' | 'disk' | 'retention' | 'silence'
  resource: ResourceKey
  team?: string
  /** Absent while the value is unknown, when the threshold is neither crossed nor recovered. */
  isCrossed?: boolean
  /** Set where the broker refuses or fails to give the value. */
  unread?: Unknown
  text(): string
}

/** A limit as the contract states it. */
export interface Limit extends Pick<Threshold, 'resource' | 'team'> {
  kind: Exclude<Threshold['kind'], 'silence'>
  about: string[]
  /** Those of the series at /metrics that it limits. */
  labels: Record<string, string>
  limit?: number
  runbook?: string
  read(seen: Observation): Reading
  says(value: string): string
  unit?: string
}

function keyOfLimit({ kind, resource, about }: Limit): string {
  return JSON.stringify([kind, resource, ...about])
}

function thresholdOf(stated: Limit, seen: Observation): Threshold {
  const { kind, resource, team, limit = Infinity, read, says, unit = '' } = stated
  const { value, unknown } = read(seen)
  const unread = unknown?.since === undefined ? undefined : { since: unknown.since, reason: unknown.reason }
  const isCrossed = value === undefined ? undefined : value > limit
  const text = (): string =>
    `${says(numberText(value ?? NaN))}, ${isCrossed ? 'above' : 'back within'} its limit of ${numberText(limit)}${unit}.`
  return { kind, resource, team, key: keyOfLimit(stated), isCrossed, unread, text }
}

function capacityLimits(channel: Channel): Limit[] {
  const { name, owner, capacityAlerts: alerts } = channel
  if (!alerts) return []
  const common = {
    resource: keyOf(channel),
    team: alerts.notify ?? owner,
    about: [],
    labels: { channel: name },
    unit: '%',
  }
  return [
    {
      ...common,
      kind: 'disk',
      limit: alerts.diskPercent,
      read: (seen) => readTopic(seen, channel, 'diskPercent'),
      says: (value) => `A disk that holds ${name} is ${value}% full`,
    },
    {
      ...common,
      kind: 'retention',
      limit: alerts.retentionPercent,
      read: (seen) => readTopic(seen, channel, 'retentionPercent'),
      says: (value) => `A partition of ${name} has reached ${value}% of retention.bytes`,
    },
  ]
}

export function limitsOf(declared: Declared): Limit[] {
  const ofLag = declared.consumers.map((consumer): Limit => {
    const { service, channel, group, consumption } = consumer
    return {
      kind: 'lag',
      resource: keyOf(service),
      about: [channel.name, group],
      labels: { channel: channel.name, service: service.name, group },
      team: consumption.lagAlert?.notify ?? service.owner,
      limit: consumption.lagAlert?.above,
      read: (seen) => readLag(seen, consumer),
      says: (value) => `The lag of ${service.name} on ${channel.name} is ${value}`,
    }
  })
  const ofDeadLetters = declared.deadLetters.flatMap(({ channel, primary }) =>
    consumersOf(declared.catalog, primary.name)
      .filter(({ consumption }) => consumption.deadLetter?.channel === channel.name)
      .map(({ service, consumption: { deadLetter } }): Limit => ({
        kind: 'dead-letters',
        resource: keyOf(service),
        // One topic may hold the failures of several channels, and has one rate.
        about: [channel.name, deadLetter?.alert?.notify ?? service.owner ?? ''],
        labels: { channel: channel.name },
        runbook: deadLetter?.replay?.runbook,
        team: deadLetter?.alert?.notify ?? service.owner,
        limit: deadLetter?.alert?.perMinute,
        read: (seen) => readTopic(seen, channel, 'deadLettersPerMinute'),
        says: (value) => `The dead letters of ${service.name} in ${channel.name} are at ${value} a minute`,
      })),
  )
  const limits = [...ofLag, ...ofDeadLetters, ...declared.channels.flatMap(capacityLimits)].filter(
    ({ limit }) => limit !== undefined,
  )
  // Two entries of one contract can name the same thing. Were both kept, one would undo the other every round.
  const strictestLast = limits.sort((first, second) => (second.limit ?? 0) - (first.limit ?? 0))
  return [...new Map(strictestLast.map((limit) => [keyOfLimit(limit), limit])).values()]
}

export function thresholdsOf(declared: Declared, seen: Observation): Threshold[] {
  return limitsOf(declared).map((limit) => thresholdOf(limit, seen))
}

/** The thresholds that have just been crossed or have just recovered, given those that stood crossed. */
export function turned(thresholds: Threshold[], crossed: ReadonlySet<string>): Threshold[] {
  return thresholds.filter(({ key, isCrossed }) => isCrossed !== undefined && isCrossed !== crossed.has(key))
}
