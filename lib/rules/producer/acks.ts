import { defineRule } from '../rule'

const ALL_REPLICAS = new Set<string | undefined>(['all', '-1'])

export const producerAcks = defineRule({
  id: 'producer/acks',
  requires: '`acks` is stated, and is `all` or `-1`.',
  why: 'A write that only the leader has acknowledged is lost when the leader fails.',
  *check({ kafkaProducers }) {
    for (const { service, channel, setting } of kafkaProducers) {
      const acks = setting('acks', 'request.required.acks')
      if (ALL_REPLICAS.has(acks.value)) continue
      const how =
        acks.value === undefined ? "without stating acks, and clients' defaults differ" : `with acks=${acks.value}`
      yield {
        at: acks.place,
        about: `${channel.name} acks=${acks.value ?? ''}`,
        message: `${service.name} writes to ${channel.name} ${how}.`,
        fix: 'Set acks=all.',
      }
    }
  },
})
