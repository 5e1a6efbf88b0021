import { at, defineRule } from '../rule'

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
        message: replication
          ? `${name} accepts a write with ${replication.minInSync} of its ${replication.factor} replicas in sync.`
          : `${name} does not state its replication.`,
        fix: 'Set replication to { factor: 3, minInSync: 2 }.',
      }
    }
  },
})
