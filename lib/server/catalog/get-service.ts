import * as z from 'zod'
import { consumersOf, entriesOf, producersOf } from '@/lib/model/topology'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { text } from '../views/inputs'
import { shownProtocolOf } from './protocol-name'

const use = z.object({
  protocol: z.string().optional(),
  events: z.array(z.string()),
  partners: z.array(z.string()).describe('The services at the other end of those events.'),
})

export const getService = defineUseCase({
  summary: "For each entry of a service's contract, in its order: the events, and who is at the other end",
  permission: 'read',
  input: z.strictObject({ name: text }),
  output: z.object({ produces: z.array(use), consumes: z.array(use) }),
  run({ name }, { snapshot: { catalog } }) {
    const service = found(catalog.get('Service', name), `Service named "${name}"`)
    const describe = (side: 'produces' | 'consumes'): z.infer<typeof use>[] =>
      (service[side] ?? []).map((entry) => {
        const channel = catalog.get('Channel', entry.channel)
        const events = entry.events ?? [...new Set(channel && entriesOf(channel).map(({ event }) => event))]
        const others = (side === 'produces' ? consumersOf : producersOf)(catalog, entry.channel).filter((other) => {
          const theirs = ('production' in other ? other.production : other.consumption).events
          return theirs?.some((event) => events.includes(event)) ?? true
        })
        return {
          protocol: channel && shownProtocolOf(catalog, channel),
          events,
          partners: [...new Set(others.map((other) => other.service.name))],
        }
      })
    return { produces: describe('produces'), consumes: describe('consumes') }
  },
})
