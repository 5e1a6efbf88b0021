import * as z from 'zod'
import type { Service } from '@/lib/model/kinds/service'

export const serviceRow = z.object({ service: z.string(), team: z.string().optional() })

/** Each service once, however many of the producers or consumers are its own. */
export function serviceRowsOf(uses: readonly { service: Service }[]): z.infer<typeof serviceRow>[] {
  return Array.from(new Set(uses.map(({ service }) => service)), ({ name, owner }) => ({ service: name, team: owner }))
}
