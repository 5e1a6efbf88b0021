import { allOf } from '@/lib/model/prose'
import { defineRule, missing } from '../rule'

export const consumerDeadLetter = defineRule({
  id: 'consumer/dead-letter',
  requires: 'A consumer has a dead-letter channel or sink, with retention and access.',
  why: 'With nowhere to put a bad record, a consumer either stops on it or drops it silently.',
  *check({ kafkaConsumers, catalog }) {
    for (const { service, channel, consumption, place, id } of kafkaConsumers) {
      const { channel: name, sink } = consumption.deadLetter ?? {}
      const store = catalog.get('Channel', name) ?? sink
      if ((!name && !sink) || name === channel.name) {
        const message = `${service.name} has nowhere to put the records of ${channel.name} that it cannot process.`
        yield { at: place('deadLetter'), about: id, message, fix: 'Set deadLetter.channel or deadLetter.sink.' }
      } else if (store) {
        const gaps = missing({ retention: store.retention, access: store.access })
        if (gaps.length === 0) continue
        const message = `${store.name}, where ${service.name} puts its dead letters, does not state ${allOf(gaps)}.`
        yield { at: place('deadLetter'), about: `${id} ${store.name}`, message, fix: `State them on ${store.name}.` }
      }
    }
  },
})
