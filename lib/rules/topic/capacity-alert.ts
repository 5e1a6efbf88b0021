import { allOf } from '@/lib/model/prose'
import { at, defineRule, missing } from '../rule'

export const capacityAlert = defineRule({
  id: 'topic/capacity-alert',
  requires: 'A channel marked high-throughput has disk and retention alerts.',
  why: 'A busy topic fills a disk, or outruns its retention, within hours.',
  *check({ topics }) {
    for (const channel of topics.filter(({ highThroughput }) => highThroughput)) {
      const { diskPercent, retentionPercent } = channel.capacityAlerts ?? {}
      const gaps = missing({ diskPercent, retentionPercent })
      if (gaps.length === 0) continue
      const message = `${channel.name} is high-throughput, and has no alert on ${allOf(gaps)}.`
      yield { at: at(channel, 'capacityAlerts'), message, fix: 'Set both in capacityAlerts.' }
    }
  },
})
