import { toMilliseconds } from '@/lib/model/duration'
import { defineRule } from '../rule'

export const producerRetries = defineRule({
  id: 'producer/retries',
  requires: "Retries are on, and bounded by a `delivery.timeout.ms` within the channel's delivery time.",
  why: 'With no retries a passing fault loses a record, and with no bound it arrives later than consumers expect.',
  *check({ kafkaProducers }) {
    for (const { service, channel, setting } of kafkaProducers) {
      const retries = setting('retries', 'message.send.max.retries')
      if (retries.value !== undefined && !(Number(retries.value) > 0)) {
        yield {
          at: retries.place,
          about: `${channel.name} retries`,
          message: `${service.name} writes to ${channel.name} with retries=${retries.value}.`,
          fix: 'Leave retries out, and bound them with delivery.timeout.ms.',
        }
      }

      const timeout = setting('delivery.timeout.ms', 'message.timeout.ms')
      const allowed = toMilliseconds(channel.maxDeliveryTime ?? 'forever')
      // To librdkafka, 0 means for ever.
      const milliseconds = Number(timeout.value) || Infinity
      if (milliseconds > 0 && Number.isFinite(milliseconds) && milliseconds <= allowed) continue
      yield {
        at: timeout.place,
        about: `${channel.name} delivery.timeout.ms=${timeout.value ?? ''}`,
        message: Number.isFinite(milliseconds)
          ? `${service.name} retries for ${timeout.value} ms, but ${channel.name} promises delivery within ${channel.maxDeliveryTime ?? 'a bound'}.`
          : `${service.name} states no bound on its retries to ${channel.name}.`,
        fix: `Set delivery.timeout.ms${Number.isFinite(allowed) ? ` to ${allowed} or less` : ''}.`,
      }
    }
  },
})
