import * as z from 'zod'
import { duration, name } from './common'

const dropReason = z.discriminatedUnion('reason', [
  z.strictObject({ reason: z.literal('static'), evidence: z.string().describe('What shows that it never updates.') }),
  z.strictObject({ reason: z.literal('credentials'), evidence: z.string().describe('What access takes.') }),
  z.strictObject({ reason: z.literal('duplicate'), of: z.string().describe('The id of the row that is kept.') }),
])
export type DropReason = z.infer<typeof dropReason>

export const sample = z.strictObject({
  origin: z.string().min(1).describe('The address that it came from, or who supplied it.'),
  at: z.iso.datetime({ offset: true }),
  digest: z.string().optional().describe('Of the whole body, of which only a part may be kept.'),
  emitted: z.boolean().optional().describe('It is a payload that the bridge sent, and not what upstream did.'),
  body: z.json(),
})
export type Sample = z.infer<typeof sample>

const documentedField = z.strictObject({
  path: z.string().describe("Upstream's keys from the top of the body, joined by dots. Lists add no segment."),
  type: z
    .enum(['string', 'integer', 'number', 'boolean', 'object'])
    .optional()
    .describe('Of a list, that of its items.'),
  isList: z.boolean().optional(),
  nullable: z.boolean().optional(),
  description: z.string().optional(),
  unit: z.string().optional(),
  format: z.string().optional(),
  values: z.array(z.union([z.string(), z.number()])).optional(),
  minimum: z.number().optional(),
  maximum: z.number().optional(),
})
export type DocumentedField = z.infer<typeof documentedField>

export const hitListRow = z.strictObject({
  id: z.string().min(1).describe('The operation, topic or feed.'),
  transport: z.enum(['rest', 'mqtt', 'websocket', 'file', 'other']),
  tag: z.string().optional(),
  summary: z.string().optional(),
  url: z.string().optional().describe('Where to probe it, with no credentials.'),
  updateRate: z.string().optional(),
  servesNoData: z.enum(['write', 'sign-in', 'health']).optional().describe('It needs no decision.'),
  unreachable: z.string().optional().describe('Why it has no sample.'),
  isReference: z.boolean().optional().describe('It describes the measured things, such as stations.'),
  upstream: z.enum(['new', 'changed', 'gone']).optional().describe('Since the list was last seeded.'),
  fingerprint: z.string().optional(),
  keep: z.array(name).optional().describe('The events that model it. Empty: kept, and not modelled yet.'),
  drop: dropReason.optional(),
  records: z.string().optional().describe('The path within a body to what becomes one event each.'),
  discrepancies: z.array(z.strictObject({ field: z.string(), note: z.string() })).optional(),
  documented: z.array(documentedField).optional().describe("What upstream's documentation says of the body."),
  samples: z.array(sample).optional(),
})
export type HitListRow = z.infer<typeof hitListRow>

export const hitList = z.strictObject({
  index: z
    .url({ protocol: /^(http|mqtt)s?$/, error: 'Write an http, https, mqtt or mqtts address.' })
    .describe('What the rows were drawn from: a document, or topics that were listened to.'),
  reseedEvery: duration.optional().describe('How often evseal reads the index again, and proposes what differs.'),
  rows: z.array(hitListRow),
})
export type HitList = z.infer<typeof hitList>
