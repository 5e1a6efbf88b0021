import * as z from 'zod'
import { CHECKS } from '@/lib/live/conformance-terms'
import { isOneTopic, isTopicName } from '@/lib/live/declared'
import { LIMITS } from '@/lib/model/limits'
import { topicNameOf } from '@/lib/model/topology'
import { found, Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { text } from '../views/inputs'
import { askBroker } from './ask-broker'
import { savedSettings } from './broker-connections'

const MOST_AT_ONCE = 2

let running = 0

export const checkConformance = defineUseCase({
  summary: "Check a topic's most recent records against its channel. The report has counts and offsets, and no value",
  permission: 'propose',
  input: z.strictObject({ name: text, records: z.int().min(1).max(LIMITS.conformanceRecords).default(500) }),
  output: z.object({
    records: z.int(),
    conforming: z.int(),
    checks: z.array(z.object({ check: z.enum(CHECKS), passed: z.int(), failed: z.int(), unchecked: z.int() })),
    faults: z.array(
      z.object({
        fault: z.string(),
        check: z.enum(CHECKS),
        says: z.string(),
        count: z.int(),
        at: z.array(z.object({ partition: z.int(), offset: z.number() })).describe('The first few.'),
      }),
    ),
    versions: z.array(z.object({ schema: z.string(), version: z.int(), isLatest: z.boolean(), count: z.int() })),
  }),
  async run({ name, records: count }, call) {
    const channel = found(call.snapshot.catalog.get('Channel', name), `Channel named "${name}"`)
    const topic = topicNameOf(channel)
    if (!channel.broker || !isOneTopic(channel) || !isTopicName(topic))
      throw new Refusal('invalid', `${name} does not name one topic on a broker.`)
    if (!channel.events?.length) throw new Refusal('invalid', `${name} carries no event to check its records against.`)
    const settings = await savedSettings(call, channel.broker)
    if (running >= MOST_AT_ONCE)
      throw new Refusal('unavailable', 'Other checks are reading records. Try again in a moment.')
    running++
    try {
      const { result: records, failure } = await askBroker(settings, 'recentRecords', { topic, count })
      if (!records) throw new Refusal('unavailable', `${topic} could not be read. ${failure}`)
      return await call.engine.run('judgeRecords', { channel, records })
    } finally {
      running--
    }
  },
})
