import { defineRule } from '../rule'

export const producerIdempotence = defineRule({
  id: 'producer/idempotence',
  requires: '`enable.idempotence=true` on a channel that is ordered, compacted or delivered exactly once.',
  why: 'Without it, a retry can write a record twice, or behind a later one.',
  *check({ kafkaProducers }) {
    for (const { service, channel, setting } of kafkaProducers) {
      const { ordering = 'none', delivery, cleanup } = channel
      const matters = ordering !== 'none' || delivery === 'exactly-once' || cleanup?.includes('compact')
      const idempotence = setting('enable.idempotence')
      if (!matters || idempotence.value === 'true') continue
      yield {
        at: idempotence.place,
        about: channel.name,
        message: `${service.name} writes to ${channel.name} without idempotence, so a retry can duplicate or reorder records.`,
        fix: 'Set enable.idempotence=true.',
      }
    }
  },
})
