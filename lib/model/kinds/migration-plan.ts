import * as z from 'zod'
import { commonKeys, date, link, name, resourceKey } from './common'

export const migrationPlan = z.strictObject({
  kind: z.literal('MigrationPlan'),
  ...commonKeys,
  from: resourceKey.describe('What changes or goes away, such as Channel/orders.v1.'),
  to: resourceKey.optional().describe('What takes its place.'),
  fields: z.array(z.string()).optional().describe('For a schema: the fields that are removed, renamed or retyped.'),
  steps: z.array(z.string()).optional(),
  consumers: z.array(z.strictObject({ service: name, part: z.string().describe('What it has to do.') })).optional(),
  sunset: date.optional().describe('After this day, the old way may be retired even if it is still used.'),
  rehearsal: link.optional().describe('Its trial run outside production.'),
  legal: z
    .strictObject({ basis: z.string().min(1), deadline: date })
    .optional()
    .describe('For a removal that the law requires. A security approver signs it, and no consumer can veto it.'),
})
export type MigrationPlan = z.infer<typeof migrationPlan>
