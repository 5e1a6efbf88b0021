import { defineRule } from '../rule'

export const idempotentSink = defineRule({
  id: 'consumer/idempotent-sink',
  requires: 'Under at-least-once delivery, each sink is idempotent.',
  why: 'Every rebalance delivers some records again.',
  *check({ kafkaConsumers }) {
    for (const { service, channel, consumption, place, id } of kafkaConsumers) {
      if ((channel.delivery ?? 'at-least-once') !== 'at-least-once') continue
      for (const [index, sink] of consumption.sinks?.entries() ?? []) {
        if (sink.idempotent) continue
        yield {
          at: place('sinks', index, 'idempotent'),
          about: `${id} ${sink.name}`,
          message: `${channel.name} can deliver a record twice, and ${service.name} would then write it to ${sink.name} twice.`,
          fix: 'Upsert or deduplicate by a key, and set idempotent: true.',
        }
      }
    }
  },
})
