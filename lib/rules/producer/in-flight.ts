import { defineRule } from '../rule'

export const producerInFlight = defineRule({
  id: 'producer/in-flight',
  requires: '`max.in.flight.requests.per.connection=1` under strict ordering.',
  why: 'With several requests in flight, one that is retried can land behind a later one.',
  *check({ kafkaProducers }) {
    for (const { service, channel, setting } of kafkaProducers) {
      const inFlight = setting('max.in.flight.requests.per.connection', 'max.in.flight')
      if (channel.ordering !== 'strict' || inFlight.value === '1') continue
      yield {
        at: inFlight.place,
        about: channel.name,
        message: `${channel.name} is strictly ordered, but ${service.name} can have several requests in flight.`,
        fix: 'Set max.in.flight.requests.per.connection=1.',
      }
    }
  },
})
