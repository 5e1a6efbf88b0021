import { allOf } from '@/lib/model/prose'
import { entriesOf } from '@/lib/model/topology'
import { at, defineRule, missing } from '../rule'

export const topicContract = defineRule({
  id: 'topic/contract',
  requires:
    'Key, partition count with its reason, retention, cleanup, replay policy, subject naming and delivery are stated. A dead-letter channel needs only retention and access.',
  why: "What a contract leaves out is decided by the broker's defaults, and consumers come to rely on it.",
  *check({ topics, previous }) {
    const gapsOf = (channel: (typeof topics)[number]): string[] => {
      const { partitions, retention, cleanup, replay, subjectNaming, delivery, access } = channel
      if (channel.deadLettersOf) return missing({ retention, access })
      const entries = entriesOf(channel)
      const key = channel.key || (entries.length > 0 && entries.every((entry) => entry.key))
      const sizing = partitions ? { 'partitions.reason': partitions.reason } : { partitions }
      return missing({ key, ...sizing, retention, cleanup, replay, subjectNaming, delivery })
    }

    for (const channel of topics) {
      const gaps = gapsOf(channel)
      if (gaps.length === 0) continue
      const earlier = previous?.get('Channel', channel.name)
      const earlierGaps = earlier ? gapsOf(earlier) : []
      yield {
        at: at(channel),
        about: gaps.join(' '),
        // Filling in some of the gaps is progress, and must not be blocked by the rest.
        alreadySo:
          gaps.length < earlierGaps.length && gaps.every((gap) => earlierGaps.some((old) => gap.startsWith(old))),
        message: `${channel.name} does not state ${allOf(gaps)}.`,
        fix: `Add ${gaps.length === 1 ? 'it' : 'them'} to the channel.`,
      }
    }
  },
})
