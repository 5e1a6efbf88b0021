import { defineRule } from '../rule'
import { crossingsOf } from './crossings'

export const boundaryMtls = defineRule({
  id: 'security/boundary-mtls',
  requires: 'An event that crosses a domain or a network zone travels over mutual TLS.',
  why: 'Across a trust boundary, each side has to prove who it is.',
  *check(scope) {
    for (const { service, channel, place, boundary } of crossingsOf(scope)) {
      const broker = scope.catalog.get('Broker', channel.broker)
      if (broker?.authentication === 'mtls' && broker.tls !== false) continue
      yield {
        at: place('channel'),
        about: channel.name,
        message: `With ${service.name}, ${channel.name} crosses ${boundary} without mutual TLS.`,
        fix: `Put ${channel.name} on a broker whose authentication is mtls.`,
      }
    }
  },
})
