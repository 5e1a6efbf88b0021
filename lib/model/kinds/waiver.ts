import * as z from 'zod'
import { commonKeys, date, resourceKey } from './common'

export const waiver = z.strictObject({
  kind: z.literal('Waiver'),
  ...commonKeys,
  rule: z.string(),
  resource: resourceKey,
  about: z.string().optional().describe("The finding's `about`, where it has one."),
  reason: z.string().trim().min(1, 'A waiver needs a reason.'),
  expires: date.describe('The last day on which it holds.'),
})
export type Waiver = z.infer<typeof waiver>
