import { z } from 'zod'
import { PROTOCOLS } from '@/lib/model/broker-terms'
import { keyOf } from '@/lib/model/keys'
import { broker } from '@/lib/model/kinds/broker'
import { consumersOf, entriesOf, producersOf, protocolOf } from '@/lib/model/topology'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { text } from '../views/inputs'
import { resourceRow, rowOf } from './list-resources'
import { listingOf } from './listing'

const user = z.object({ service: z.string(), team: z.string().optional() })

export const getChannel = defineUseCase({
  summary: 'What a channel carries, on which broker, and who writes and reads it',
  permission: 'read',
  input: z.strictObject({ name: text }),
  output: z.object({
    protocol: z.enum(PROTOCOLS).optional(),
    broker: broker.optional(),
    events: z.array(resourceRow),
    producers: z.array(user),
    consumers: z.array(user),
    deadLetters: z.array(z.string()).describe('The channels that hold its failed records.'),
  }),
  run({ name }, { snapshot: { catalog } }) {
    const channel = found(catalog.get('Channel', name), `Channel named "${name}"`)
    const events = new Set(entriesOf(channel).flatMap(({ event }) => catalog.get('Event', event) ?? []))
    return {
      protocol: protocolOf(catalog, channel),
      broker: catalog.get('Broker', channel.broker),
      events: Array.from(events, (event) => rowOf(catalog, listingOf(catalog, event))),
      producers: producersOf(catalog, name).map(({ service }) => ({ service: service.name, team: service.owner })),
      consumers: consumersOf(catalog, name).map(({ service }) => ({
        service: service.name,
        team: service.owner,
      })),
      deadLetters: catalog.dependentsOf(keyOf(channel), 'Channel').map((held) => held.name),
    }
  },
})
