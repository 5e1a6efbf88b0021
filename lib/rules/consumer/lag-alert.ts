import { defineRule } from '../rule'

export const lagAlert = defineRule({
  id: 'consumer/lag-alert',
  requires: 'A consumer has a lag threshold, and a team to notify.',
  why: 'A stalled consumer raises no error, and loses what retention deletes meanwhile.',
  *check({ kafkaConsumers }) {
    for (const { service, channel, consumption, place, id } of kafkaConsumers) {
      if (consumption.lagAlert?.above && consumption.lagAlert.notify) continue
      const message = `Nobody is told when ${service.name} falls behind on ${channel.name}.`
      yield { at: place('lagAlert'), about: id, message, fix: 'Set lagAlert.above and lagAlert.notify.' }
    }
  },
})
