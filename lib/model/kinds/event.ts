import * as z from 'zod'
import { importableKeys, name } from './common'

export const event = z.strictObject({
  kind: z.literal('Event'),
  ...importableKeys,
  type: z.string().optional().describe('The CloudEvents type, where it is not the name.'),
  domain: name.optional(),
  source: z.string().optional().describe('The CloudEvents source, which may be a template.'),
  subject: z.string().optional().describe('A template of payload fields, such as {order_id}.'),
  schema: name.optional(),
  alternateSchemas: z.array(name).optional().describe('The same payload in other formats.'),
  contentType: z.string().optional().describe('The default follows from the schema.'),
  group: z.string().optional(),
  role: z.enum(['telemetry', 'reference']).optional(),
  lifecycle: z.enum(['draft', 'active', 'deprecated', 'retired']).optional().describe('The default is active.'),
  justification: z
    .string()
    .optional()
    .describe('Why it shares its schema with other events, or stands for several upstream channels.'),
  examples: z.array(z.strictObject({ name: z.string().optional(), data: z.json() })).optional(),
})
export type Event = z.infer<typeof event>
