import type { Protocol } from '@/lib/model/broker-terms'
import { toMilliseconds } from '@/lib/model/duration'
import type { JsonObject } from '@/lib/model/json'
import type { Channel, ChannelEntry } from '@/lib/model/kinds/channel'
import { compact } from './components'

const VERSIONS = { kafka: '0.5.0', mqtt: '0.2.0', amqp: '0.3.0' }
export const KEY_SENTENCE = /^Filled in from the payload: (.+)$/s
export const SUBJECT_STRATEGIES = {
  topic: 'TopicNameStrategy',
  record: 'RecordNameStrategy',
  'topic-record': 'TopicRecordNameStrategy',
}

function binding(protocol: keyof typeof VERSIONS, members: Parameters<typeof compact>[0]): JsonObject | undefined {
  const stated = compact(members)
  return Object.keys(stated).length > 0 ? { [protocol]: { ...stated, bindingVersion: VERSIONS[protocol] } } : undefined
}

export function channelBindings(
  protocol: Protocol | undefined,
  channel: Channel,
  address: string,
): JsonObject | undefined {
  if (protocol === 'amqp' && address) return binding('amqp', { is: 'queue', queue: { name: address.slice(0, 255) } })
  if (protocol !== 'kafka') return undefined
  const retention = channel.retention === undefined ? undefined : Math.round(toMilliseconds(channel.retention))
  const configuration = compact({
    'cleanup.policy': channel.cleanup?.split(','),
    'retention.ms': retention === Infinity ? -1 : retention,
    // One is Kafka's default, which an import also assumes.
    'min.insync.replicas': channel.replication?.minInSync === 1 ? undefined : channel.replication?.minInSync,
  })
  return binding('kafka', {
    topic: address || undefined,
    partitions: channel.partitions?.count,
    replicas: channel.replication?.factor,
    topicConfiguration: Object.keys(configuration).length > 0 ? configuration : undefined,
  })
}

export function operationBindings(
  protocol: Protocol | undefined,
  { qos, retain }: Pick<ChannelEntry, 'qos' | 'retain'>,
  group: string | undefined,
): JsonObject | undefined {
  if (protocol === 'mqtt') return binding('mqtt', { qos, retain })
  return protocol === 'kafka' && group ? binding('kafka', { groupId: { type: 'string', enum: [group] } }) : undefined
}

export function messageBindings(
  protocol: Protocol | undefined,
  channel: Channel,
  key: string | undefined,
): JsonObject | undefined {
  if (protocol !== 'kafka') return undefined
  // A key is a schema. The Avro parser reads it as Avro whenever the payload is, and so keeps only `doc`.
  const description = `Filled in from the payload: ${key}`
  return binding('kafka', {
    key: key === undefined ? undefined : { type: 'string', description, doc: description },
    schemaLookupStrategy: channel.subjectNaming && SUBJECT_STRATEGIES[channel.subjectNaming],
  })
}
