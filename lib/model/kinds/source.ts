import { z } from 'zod'
import { commonKeys, link, name } from './common'
import { manifestOrigin } from './xregistry-origin'

const dropReason = z.discriminatedUnion('reason', [
  z.strictObject({ reason: z.literal('static'), evidence: z.string() }),
  z.strictObject({ reason: z.literal('credentials'), evidence: z.string() }),
  z.strictObject({ reason: z.literal('duplicate'), of: z.string().describe('The id of the row that is kept.') }),
])

const hitListRow = z.strictObject({
  id: z.string().describe('The endpoint, topic or feed.'),
  transport: z.enum(['rest', 'mqtt', 'websocket', 'file']),
  updateRate: z.string().optional(),
  keep: z.array(name).optional().describe('The events that model it.'),
  drop: dropReason.optional(),
})

export const source = z.strictObject({
  kind: z.literal('Source'),
  ...commonKeys,
  xregistry: manifestOrigin.optional(),
  hitList: z
    .strictObject({ index: link.describe('What the rows were drawn from.'), rows: z.array(hitListRow) })
    .optional(),
})
export type Source = z.infer<typeof source>
