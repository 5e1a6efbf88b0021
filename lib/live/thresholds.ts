import { keyOf, type ResourceKey } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import { consumersOf } from '@/lib/model/topology'
import type { Declared } from './declared'
import type { Observation } from './observation'
import { numberText } from './quantities'
import { readLag, readTopic } from './readings'

/** A limit that a contract states, beside what was measured. */
export interface Threshold {
  /** It survives a change of the limit or the team, and a reordering of the contract. */
  key: string
  kind: 'lag' | 'dead-letters' | 'disk' | 'retention' | 'silence'
  resource: ResourceKey
  team?: string
  /** Absent while the value is unknown, when the threshold is neither crossed nor recovered. */
  isCrossed?: boolean
  text(): string
}

interface Limit extends Pick<Threshold, 'kind' | 'resource' | 'team'> {
  about: string[]
  limit?: number
  value?: number
  says(value: string): string
  unit?: string
}

function thresholdOf({ about, limit, value, says, unit = '', ...rest }: Limit): Threshold[] {
  if (limit === undefined) return []
  const isCrossed = value === undefined ? undefined : value > limit
  const text = (): string =>
    `${says(numberText(value ?? NaN))}, ${isCrossed ? 'above' : 'back within'} its limit of ${numberText(limit)}${unit}.`
  return [{ ...rest, key: JSON.stringify([rest.kind, rest.resource, ...about]), isCrossed, text }]
}

function capacityLimits(seen: Observation, channel: Channel): Limit[] {
  const { name, owner, capacityAlerts: alerts } = channel
  if (!alerts) return []
  const common = { resource: keyOf(channel), team: alerts.notify ?? owner, about: [], unit: '%' }
  return [
    {
      ...common,
      kind: 'disk',
      limit: alerts.diskPercent,
      value: readTopic(seen, channel, 'diskPercent').value,
      says: (value) => `A disk that holds ${name} is ${value}% full`,
    },
    {
      ...common,
      kind: 'retention',
      limit: alerts.retentionPercent,
      value: readTopic(seen, channel, 'retentionPercent').value,
      says: (value) => `A partition of ${name} has reached ${value}% of retention.bytes`,
    },
  ]
}

export function thresholdsOf(declared: Declared, seen: Observation): Threshold[] {
  const ofLag = declared.consumers.map((consumer): Limit => {
    const { service, channel, group, consumption } = consumer
    return {
      kind: 'lag',
      resource: keyOf(service),
      about: [channel.name, group],
      team: consumption.lagAlert?.notify ?? service.owner,
      limit: consumption.lagAlert?.above,
      value: readLag(seen, consumer).value,
      says: (value) => `The lag of ${service.name} on ${channel.name} is ${value}`,
    }
  })
  const ofDeadLetters = declared.deadLetters.flatMap(({ channel, primary }) =>
    consumersOf(declared.catalog, primary.name)
      .filter(({ consumption }) => consumption.deadLetter?.channel === channel.name)
      .map(({ service, consumption: { deadLetter } }): Limit => ({
        kind: 'dead-letters',
        resource: keyOf(service),
        about: [channel.name, primary.name],
        team: deadLetter?.alert?.notify ?? service.owner,
        limit: deadLetter?.alert?.perMinute,
        value: readTopic(seen, channel, 'deadLettersPerMinute').value,
        says: (value) => `The dead letters of ${service.name} in ${channel.name} are at ${value} a minute`,
      })),
  )
  const limits = [...ofLag, ...ofDeadLetters, ...declared.channels.flatMap((channel) => capacityLimits(seen, channel))]
  // Two entries of one contract can name the same thing. Were both kept, one would undo the other every round.
  const strictestLast = limits.sort((first, second) => (second.limit ?? 0) - (first.limit ?? 0)).flatMap(thresholdOf)
  return [...new Map(strictestLast.map((threshold) => [threshold.key, threshold])).values()]
}

/** The thresholds that have just been crossed or have just recovered, given those that stood crossed. */
export function turned(thresholds: Threshold[], crossed: ReadonlySet<string>): Threshold[] {
  return thresholds.filter(({ key, isCrossed }) => isCrossed !== undefined && isCrossed !== crossed.has(key))
}
