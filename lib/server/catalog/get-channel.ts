import * as z from 'zod'
import { keyOf } from '@/lib/model/keys'
import { broker } from '@/lib/model/kinds/broker'
import { consumersOf, entriesOf, producersOf } from '@/lib/model/topology'
import { found } from '../refusal'
import { listingOf } from '../search/listing'
import { defineUseCase } from '../use-case'
import { pageOf, paging, text } from '../views/inputs'
import { resourceRow, rowOf } from './list-resources'
import { shownProtocolOf } from './protocol-name'
import { serviceRow, serviceRowsOf } from './service-rows'

export const getChannel = defineUseCase({
  summary: 'What a channel carries, on which broker, and who writes and reads it',
  permission: 'read',
  input: z.strictObject({ name: text, ...paging }),
  output: z.object({
    protocol: z.string().optional(),
    broker: broker.optional(),
    eventCount: z.int(),
    events: z.array(resourceRow).describe('One page of them.'),
    producers: z.array(serviceRow),
    consumers: z.array(serviceRow),
    deadLetters: z.array(z.string()).describe('The channels that hold its failed records.'),
  }),
  run({ name, ...page }, { snapshot: { catalog } }) {
    const channel = found(catalog.get('Channel', name), `Channel named "${name}"`)
    const events = new Set(entriesOf(channel).flatMap(({ event }) => catalog.get('Event', event) ?? []))
    return {
      protocol: shownProtocolOf(catalog, channel),
      broker: catalog.get('Broker', channel.broker),
      eventCount: events.size,
      events: pageOf([...events], page).map((event) => rowOf(catalog, listingOf(catalog, event))),
      producers: serviceRowsOf(producersOf(catalog, name)),
      consumers: serviceRowsOf(consumersOf(catalog, name)),
      deadLetters: catalog.dependentsOf(keyOf(channel), 'Channel').map((held) => held.name),
    }
  },
})
