import * as z from 'zod'
import { type GroupConsumer, groupConsumersOf, isOneTopic } from '@/lib/live/declared'
import { compareTopic } from '@/lib/live/drift'
import { matters } from '@/lib/live/gaps'
import { type Reading, readLag, readTopic, type TopicMeasure } from '@/lib/live/readings'
import type { Catalog } from '@/lib/model/catalog'
import type { Channel } from '@/lib/model/kinds/channel'
import { topicNameOf } from '@/lib/model/topology'
import type { LiveBroker } from './live-brokers'

export const unknown = z.object({ since: z.string(), reason: z.string() })

export const reading = z
  .object({ value: z.number().optional(), unknown: unknown.partial({ since: true }).optional() })
  .describe('Either a value, or why there is none.')

export const brokerStatus = z.object({
  name: z.string(),
  sampledAt: z.string().optional().describe('When the last round that worked began.'),
  unknown: unknown.optional().describe('Set while the broker is down, slow or refusing.'),
  partlyUnknown: unknown.optional().describe('One cause, where the last round could not read everything.'),
})

export const consumerState = z.object({
  service: z.string(),
  channel: z.string(),
  group: z.string(),
  groupState: z.string().optional(),
  lag: reading,
  lagLimit: z.number().optional(),
  deadLetters: z.object({ channel: z.string(), perMinute: reading, limit: z.number().optional() }).optional(),
})

export const topicState = z.object({
  channel: z.string(),
  topic: z.string(),
  broker: brokerStatus,
  exists: z.boolean().optional(),
  inSyncReplicas: z.int().optional().describe('Of the partition that has the fewest.'),
  settings: z.array(
    z.object({
      setting: z.enum(['partitions', 'replication', 'minInSync', 'retention', 'cleanup']),
      declared: z.string().optional(),
      actual: z.string().optional(),
      differs: z.boolean(),
    }),
  ),
  settingsUnknown: unknown.optional(),
  records: reading,
  bytes: reading,
  deadLettersPerMinute: reading.optional(),
  capacity: z.array(z.object({ measure: z.enum(['diskPercent', 'retentionPercent']), reading, limit: z.number() })),
  consumers: z.array(consumerState),
})

export function statusOf({ name, connection, unknown: since, seen }: LiveBroker): z.infer<typeof brokerStatus> {
  const gap = seen?.round.gaps.find((one) => matters(one, connection.ignored))
  const partlyUnknown = gap && { since: gap.since, reason: gap.reason }
  return { name, sampledAt: connection.sampledAt?.toISOString(), unknown: since, partlyUnknown }
}

/** The live state of a catalog's channels and consumers. While a broker is unknown, so is every figure on it. */
export class LiveViews {
  constructor(
    private readonly catalog: Catalog,
    private readonly brokers: Map<string, LiveBroker>,
  ) {}

  brokerOf(channel: Channel | undefined): LiveBroker | undefined {
    return channel?.broker !== undefined && isOneTopic(channel) ? this.brokers.get(channel.broker) : undefined
  }

  consumer(consumer: GroupConsumer): z.infer<typeof consumerState> {
    const { service, channel, group, consumption } = consumer
    const broker = this.brokerOf(channel)
    const failures = this.catalog.get('Channel', consumption.deadLetter?.channel)
    return {
      service: service.name,
      channel: channel.name,
      group,
      groupState: broker?.seen?.groups.get(group)?.state,
      lag: broker?.seen ? readLag(broker.seen, consumer) : withoutRound(broker),
      lagLimit: consumption.lagAlert?.above,
      deadLetters: failures && {
        channel: failures.name,
        perMinute: this.measure(failures, 'deadLettersPerMinute'),
        limit: consumption.deadLetter?.alert?.perMinute,
      },
    }
  }

  /** Absent where its broker has no connection. */
  topic(channel: Channel): z.infer<typeof topicState> | undefined {
    const broker = this.brokerOf(channel)
    if (!broker) return undefined
    const { seen, declared } = broker
    const name = topicNameOf(channel)
    const topic = seen?.topics.get(name)
    const gap = seen?.gaps.get(`topic/${name}`) ?? seen?.gaps.get(`settings/${name}`)
    const holdsDeadLetters = declared.deadLetters.some((link) => link.channel.name === channel.name)
    return {
      channel: channel.name,
      topic: name,
      broker: statusOf(broker),
      exists: topic ? true : seen?.absentTopics.has(name) ? false : undefined,
      inSyncReplicas: topic?.inSync,
      settings: compareTopic(channel, topic),
      settingsUnknown: broker.unknown ?? (gap && { since: gap.since, reason: gap.reason }),
      records: this.measure(channel, 'records'),
      bytes: this.measure(channel, 'bytes'),
      deadLettersPerMinute: holdsDeadLetters ? this.measure(channel, 'deadLettersPerMinute') : undefined,
      capacity: (['diskPercent', 'retentionPercent'] as const).flatMap((measure) => {
        const limit = channel.capacityAlerts?.[measure]
        return limit === undefined ? [] : { measure, limit, reading: this.measure(channel, measure) }
      }),
      consumers: groupConsumersOf(this.catalog, channel).map((consumer) => this.consumer(consumer)),
    }
  }

  private measure(channel: Channel, measure: TopicMeasure): Reading {
    const broker = this.brokerOf(channel)
    return broker?.seen ? readTopic(broker.seen, channel, measure) : withoutRound(broker)
  }
}

function withoutRound(broker: LiveBroker | undefined): Reading {
  return { unknown: broker?.unknown ?? { reason: 'Its broker has no connection.' } }
}
