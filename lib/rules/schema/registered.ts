import { entriesOf } from '@/lib/model/topology'
import { at, defineRule } from '../rule'

export const schemaRegistered = defineRule({
  id: 'schema/registered',
  requires: 'Every event on a channel has a schema.',
  why: 'A payload with no schema can change in any way, and nobody is told.',
  *check(scope) {
    for (const channel of scope.all('Channel')) {
      for (const [index, entry] of entriesOf(channel).entries()) {
        const event = scope.catalog.get('Event', entry.event)
        if (!event || entry.schema || event.schema) continue
        const message = `${channel.name} carries ${event.name}, which has no schema.`
        yield { at: at(channel, 'events', index), about: event.name, message, fix: `Give ${event.name} a schema.` }
      }
    }
  },
})
