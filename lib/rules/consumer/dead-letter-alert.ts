import { defineRule } from '../rule'

export const deadLetterAlert = defineRule({
  id: 'consumer/dead-letter-alert',
  requires: 'Dead letters have a rate threshold, and a team to notify.',
  why: 'A dead-letter channel that nobody watches only delays the loss.',
  *check({ kafkaConsumers }) {
    for (const { service, channel, consumption, place, id } of kafkaConsumers) {
      const { deadLetter } = consumption
      if (!deadLetter || (deadLetter.alert?.perMinute && deadLetter.alert.notify)) continue
      const message = `Nobody is told when ${service.name} fails on records of ${channel.name}.`
      yield { at: place('deadLetter', 'alert'), about: id, message, fix: 'Set alert.perMinute and alert.notify.' }
    }
  },
})
