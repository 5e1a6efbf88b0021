import { allOf } from '@/lib/model/prose'
import { defineRule, missing } from '../rule'

export const consumerReplay = defineRule({
  id: 'consumer/replay',
  requires:
    'Replay has a runbook and a deduplication key, passes through classification again, and reconciles or pauses publishing before offsets move.',
  why: 'A replay that is improvised during an incident applies records twice, or over newer ones.',
  *check({ kafkaConsumers }) {
    for (const { service, channel, consumption, place, id } of kafkaConsumers) {
      if (!consumption.deadLetter) continue
      const { runbook, dedupeKey, reclassify, reconcile, pausePublishing } = consumption.deadLetter.replay ?? {}
      const gaps = missing({
        runbook,
        dedupeKey,
        reclassify,
        'reconcile or pausePublishing': reconcile || pausePublishing,
      })
      if (gaps.length === 0) continue
      const message = `${service.name} cannot safely replay its dead letters of ${channel.name}.`
      yield { at: place('deadLetter', 'replay'), about: id, message, fix: `Under replay, set ${allOf(gaps)}.` }
    }
  },
})
