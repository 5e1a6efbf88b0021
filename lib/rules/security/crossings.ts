import { boundaryBetween } from '@/lib/model/topology'
import type { Scope, Use } from '../scope/scope'

export interface Crossing extends Use {
  /** Such as `from the domain sales to billing`. */
  boundary: string
  events?: string[]
}

/** Each use of a channel by a service in another domain, or in another network zone than the channel's broker. */
export function* crossingsOf({ producers, consumers, catalog }: Scope): Generator<Crossing> {
  for (const use of [...producers, ...consumers]) {
    const crossed = boundaryBetween(catalog, use.channel, use.service)
    if (!crossed) continue
    const [kind, ofChannel, ofService] = crossed
    const [from, to] = 'production' in use ? [ofService, ofChannel] : [ofChannel, ofService]
    const { events } = 'production' in use ? use.production : use.consumption
    yield { ...use, events, boundary: `from the ${kind} ${from} to ${to}` }
  }
}
