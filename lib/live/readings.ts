import type { Channel } from '@/lib/model/kinds/channel'
import { topicNameOf } from '@/lib/model/topology'
import type { GroupConsumer } from './declared'
import type { Observation, Part, TopicState, Unknown } from './observation'

/** A figure, or why there is none. */
export type Reading =
  { value: number; unknown?: undefined } | { value?: undefined; unknown: Partial<Unknown> & Pick<Unknown, 'reason'> }

export const TOPIC_MEASURES = ['bytes', 'records', 'deadLettersPerMinute', 'diskPercent', 'retentionPercent'] as const
export type TopicMeasure = (typeof TOPIC_MEASURES)[number]

const NOT_YET = 'It has not been sampled yet.'

function reading(seen: Observation, value: number | undefined, parts: Part[], otherwise: string): Reading {
  if (value !== undefined) return { value }
  const gap = parts.map((part) => seen.gaps.get(part)).find(Boolean)
  return { unknown: gap ? { since: gap.since, reason: gap.reason } : { reason: otherwise } }
}

function withoutTopic(seen: Observation, name: string): Reading {
  return reading(
    seen,
    undefined,
    [`topic/${name}`],
    seen.absentTopics.has(name) ? 'The topic does not exist.' : NOT_YET,
  )
}

/** At 100%, the broker deletes records for their size, before their time. */
function retentionPercentOf({ settings, largestPartitionBytes }: TopicState): number | undefined {
  if (!settings || settings.retentionBytes <= 0 || largestPartitionBytes === undefined) return undefined
  return Math.round((1000 * largestPartitionBytes) / settings.retentionBytes) / 10
}

export function readTopic(seen: Observation, channel: Channel, measure: TopicMeasure): Reading {
  const name = topicNameOf(channel)
  const topic = seen.topics.get(name)
  if (!topic) return withoutTopic(seen, name)
  const storage: Part[] = ['storage', `copies/${name}`]
  switch (measure) {
    case 'bytes':
      return reading(seen, topic.bytes, storage, NOT_YET)
    case 'records':
      return reading(seen, topic.retained, [`offsets/${name}`], NOT_YET)
    case 'deadLettersPerMinute':
      return reading(seen, seen.recordsPerMinute(name), [`offsets/${name}`], 'A rate takes two rounds.')
    case 'diskPercent':
      return reading(seen, topic.diskPercent, storage, 'The broker does not report the size of its disks.')
    case 'retentionPercent':
      if (topic.settings && topic.settings.retentionBytes <= 0)
        return { unknown: { reason: 'The topic sets no retention.bytes.' } }
      return reading(seen, retentionPercentOf(topic), [...storage, `settings/${name}`], NOT_YET)
  }
}

/** A partition with no offset counts in full, unless the consumer would skip to its end. */
export function readLag(seen: Observation, { channel, group, consumption }: GroupConsumer): Reading {
  const name = topicNameOf(channel)
  if (!seen.topics.has(name)) return withoutTopic(seen, name)
  const positions = seen.groups.get(group)?.positions
  const position = positions?.find(({ topic }) => topic === name)
  const skips = consumption.offsetReset?.policy === 'latest'
  // A consumer that is stuck on its very first record has members, and no offsets.
  const isStuckAtStart = positions && !position && !skips
  const lag = isStuckAtStart
    ? seen.topics.get(name)?.retained
    : position && position.behind + (skips ? 0 : position.uncommitted)
  const otherwise = seen.absentGroups.has(group)
    ? 'The group does not exist.'
    : positions
      ? 'The group has committed nothing on this topic.'
      : NOT_YET
  return reading(seen, lag, [`group/${group}`, `offsets/${name}`], otherwise)
}
