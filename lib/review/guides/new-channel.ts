import * as z from 'zod'
import type { Channel } from '@/lib/model/kinds/channel'
import { count, duration, name } from '@/lib/model/kinds/common'

export const channelAnswers = z.strictObject({
  channel: name,
  owner: name,
  domain: name.optional(),
  broker: name,
  partitions: count,
  partitionsReason: z.string(),
  retention: duration,
  residency: z.string().optional(),
})

/** A channel with every setting that the rules ask for. */
export function draftChannel(
  answers: z.infer<typeof channelAnswers>,
  isKafka: boolean,
  key: string | undefined,
  events: Channel['events'],
): Channel {
  const { owner, domain, broker, retention, residency } = answers
  const ofKafka: Partial<Channel> = {
    key,
    subjectNaming: events?.length === 1 ? 'topic' : 'topic-record',
    partitions: { count: answers.partitions, reason: answers.partitionsReason },
    replication: { factor: 3, minInSync: 2 },
    cleanup: 'delete',
    replay: 'Consumers may rewind within the retention period.',
    ordering: 'per-key',
    maxDeliveryTime: '2m',
  }
  return {
    kind: 'Channel',
    name: answers.channel,
    owner,
    domain,
    broker,
    events,
    ...(isKafka && ofKafka),
    retention,
    delivery: 'at-least-once',
    residency,
    access: [owner],
  }
}
