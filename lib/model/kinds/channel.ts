import * as z from 'zod'
import { PROTOCOLS } from '../broker-terms'
import { count, duration, importableKeys, name } from './common'
import { entryOrigin } from './xregistry-origin'

const overrides = {
  key: z.string().optional(),
  schema: name.optional(),
  address: z.string().optional().describe('Its own topic template, as in MQTT.'),
  qos: z.literal([0, 1, 2]).optional(),
  retain: z.boolean().optional(),
  xregistry: entryOrigin.optional(),
}

const channelEntry = z.strictObject({ event: name, subject: z.string().optional(), ...overrides })
export type ChannelEntry = z.infer<typeof channelEntry>

export const channel = z.strictObject({
  kind: z.literal('Channel'),
  ...importableKeys,
  domain: name.optional(),
  broker: name.optional(),
  alternateBrokers: z.array(name).optional().describe('Other brokers that have it, such as those of other stages.'),
  protocol: z.enum(PROTOCOLS).optional().describe("The default is the broker's."),
  address: z.string().optional().describe('The topic, where it is not the name.'),
  lifecycle: z.enum(['active', 'deprecated', 'retired']).optional().describe('The default is active.'),
  events: z.array(z.union([name, channelEntry])).optional(),
  messages: z
    .array(z.strictObject({ name, description: z.string().optional(), ...overrides }))
    .optional()
    .describe('Messages that are not CloudEvents.'),
  deadLettersOf: name.optional().describe('The channel whose failed records it holds.'),
  key: z.string().optional().describe('A template of payload fields, such as {order_id}.'),
  subjectNaming: z.enum(['topic', 'record', 'topic-record']).optional(),
  partitions: z.strictObject({ count, reason: z.string().optional() }).optional(),
  replication: z.strictObject({ factor: count, minInSync: count }).optional(),
  retention: duration.optional(),
  cleanup: z.enum(['delete', 'compact', 'compact,delete']).optional(),
  replay: z.string().optional().describe('Whether and how consumers may rewind.'),
  delivery: z.enum(['at-most-once', 'at-least-once', 'exactly-once']).optional(),
  ordering: z.enum(['none', 'per-key', 'strict']).optional(),
  maxDeliveryTime: duration.optional(),
  residency: z.string().optional().describe('Where its data may be stored, such as eu.'),
  access: z.array(name).optional().describe('The teams that may read it.'),
  encryptedFields: z.array(z.string()).optional().describe('Fields that are encrypted in the payload.'),
  highThroughput: z.boolean().optional(),
  capacityAlerts: z
    .strictObject({
      diskPercent: z.number().positive().max(100).optional(),
      retentionPercent: z.number().positive().max(100).optional(),
      notify: name.optional().describe('The default is the owner.'),
    })
    .optional(),
})
export type Channel = z.infer<typeof channel>
