import * as z from 'zod'
import { commonKeys } from './common'

export const domain = z.strictObject({ kind: z.literal('Domain'), ...commonKeys })
export type Domain = z.infer<typeof domain>
