import * as z from 'zod'
import { FAILURE_CLASSES } from '../failure-classes'
import { commonKeys, count, duration, link, name } from './common'

const production = z.strictObject({
  channel: name,
  events: z.array(name).optional().describe('The default is every event on the channel.'),
  config: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
    .optional()
    .describe("Producer settings, under Kafka's own property names."),
  validation: z.enum(['registry-serializer', 'evseal-runtime', 'none']).optional(),
})
export type Production = z.infer<typeof production>

const deadLetter = z.strictObject({
  channel: name.optional(),
  sink: z
    .strictObject({
      name: z.string(),
      retention: duration.optional(),
      residency: z.string().optional(),
      access: z.array(name).optional(),
      tls: z.boolean().optional(),
    })
    .optional()
    .describe('A store outside the broker, in place of a channel.'),
  classes: z.array(z.enum(FAILURE_CLASSES)).optional(),
  alert: z.strictObject({ perMinute: z.number().positive().optional(), notify: name.optional() }).optional(),
  replay: z
    .strictObject({
      runbook: link.optional(),
      dedupeKey: z.string().optional(),
      reclassify: z.boolean().optional(),
      reconcile: z.boolean().optional(),
      pausePublishing: z.boolean().optional(),
    })
    .optional(),
})

const consumption = z.strictObject({
  channel: name,
  events: z.array(name).optional().describe('The default is every event on the channel.'),
  group: z.string().optional(),
  version: count.optional().describe('The schema version that it reads with. The default is the latest.'),
  fields: z.array(z.string()).optional().describe('The fields that it uses. The default is all of them.'),
  sinks: z
    .array(
      z.strictObject({
        name: z.string(),
        idempotent: z.boolean().optional(),
        fields: z.array(z.string()).optional().describe("The fields that it stores. The default is the consumer's."),
      }),
    )
    .optional(),
  lagAlert: z.strictObject({ above: count.optional(), notify: name.optional() }).optional(),
  offsetReset: z
    .strictObject({ policy: z.enum(['earliest', 'latest', 'none']).optional(), allowed: z.array(name).optional() })
    .optional(),
  deadLetter: deadLetter.optional(),
})
export type Consumption = z.infer<typeof consumption>

export const service = z.strictObject({
  kind: z.literal('Service'),
  ...commonKeys,
  domain: name.optional(),
  zone: name.optional().describe('Its network zone.'),
  produces: z.array(production).optional(),
  consumes: z.array(consumption).optional(),
})
export type Service = z.infer<typeof service>
