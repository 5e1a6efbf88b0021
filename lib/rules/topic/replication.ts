import type { Channel } from '@/lib/model/kinds/channel'
import { at, defineRule } from '../rule'

function flawOf(replication: Channel['replication']): string {
  if (!replication) return 'does not state its replication'
  const { minInSync, factor } = replication
  return minInSync > factor
    ? `waits for ${minInSync} replicas and has only ${factor}, so every write with acks=all fails`
    : `accepts a write with ${minInSync} of its ${factor} replicas in sync`
}

export const topicReplication = defineRule({
  id: 'topic/replication',
  requires: 'At least two in-sync replicas, and no more than there are replicas.',
  why: 'With one in-sync replica, acks=all waits for the leader alone, and protects nothing.',
  *check({ topics }) {
    for (const channel of topics) {
      const { replication, name } = channel
      if (replication && replication.minInSync >= 2 && replication.factor >= replication.minInSync) continue
      yield {
        at: at(channel, 'replication'),
        about: replication && `${replication.minInSync} of ${replication.factor}`,
        message: `${name} ${flawOf(replication)}.`,
        fix: 'Set replication to { factor: 3, minInSync: 2 }.',
      }
    }
  },
})
