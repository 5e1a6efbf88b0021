import { defineRule } from '../rule'

export const offsetReset = defineRule({
  id: 'consumer/offset-reset',
  requires: 'A consumer states its offset reset policy, and who may reset.',
  why: 'A reset skips records or repeats them, so it must not happen by default or by anyone.',
  *check({ kafkaConsumers }) {
    for (const { service, channel, consumption, place, id } of kafkaConsumers) {
      if (consumption.offsetReset?.policy && consumption.offsetReset.allowed) continue
      const message = `${service.name} does not say how its offsets on ${channel.name} are reset, and by whom.`
      yield { at: place('offsetReset'), about: id, message, fix: 'Set offsetReset.policy and offsetReset.allowed.' }
    }
  },
})
