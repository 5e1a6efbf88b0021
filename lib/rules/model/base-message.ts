import { allOf } from '@/lib/model/prose'
import { entriesOf, protocolOf } from '@/lib/model/topology'
import { at, defineRule } from '../rule'
import { ofSources } from '../scope/source-scope'

export const baseMessage = defineRule({
  id: 'model/base-message',
  requires:
    "An MQTT channel derives from the neutral events, with their schemas, and states each one's topic template, QoS and retain flag.",
  why: 'A payload that differs by transport is two contracts under one name.',
  *check(scope) {
    for (const channel of ofSources(scope, 'Channel').filter((found) => protocolOf(scope.catalog, found) === 'mqtt')) {
      for (const [index, { event, address = channel.address, qos, retain, schema }] of entriesOf(channel).entries()) {
        const gaps = Object.entries({ address, qos, retain }).flatMap(([key, value]) =>
          value === undefined ? key : [],
        )
        const place = at(channel, 'events', index)
        if (gaps.length > 0) {
          yield {
            at: place,
            about: event,
            message: `On ${channel.name}, ${event} does not state ${allOf(gaps)}.`,
            fix: "State them in the channel's entry.",
          }
        }
        if (schema) {
          yield {
            at: place,
            about: `${event} schema`,
            message: `On ${channel.name}, ${event} has a schema of its own.`,
            fix: "Use the event's schema.",
          }
        }
      }
    }
  },
})
