import { FAILURE_CLASSES } from '@/lib/model/failure-classes'
import { allOf } from '@/lib/model/prose'
import { defineRule } from '../rule'

export const consumerClassification = defineRule({
  id: 'consumer/classification',
  requires: 'Failures are classed as deserialization, schema mismatch or business rule.',
  why: 'Each class has another cure, and only some records are worth replaying.',
  *check({ kafkaConsumers }) {
    for (const { service, channel, consumption, place, id } of kafkaConsumers) {
      const { deadLetter } = consumption
      const gaps = deadLetter ? FAILURE_CLASSES.filter((failure) => !deadLetter.classes?.includes(failure)) : []
      if (gaps.length === 0) continue
      const message = `${service.name} does not class ${allOf(gaps)} failures on ${channel.name}.`
      yield {
        at: place('deadLetter', 'classes'),
        about: id,
        message,
        fix: `Set classes to [${FAILURE_CLASSES.join(', ')}].`,
      }
    }
  },
})
