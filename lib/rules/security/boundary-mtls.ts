import { defineRule } from '../rule'
import type { Use } from '../scope/scope'
import { crossingsOf } from './crossings'

export const boundaryMtls = defineRule({
  id: 'security/boundary-mtls',
  requires: 'An event that crosses a domain or a network zone travels over mutual TLS.',
  why: 'Across a trust boundary, each side has to prove who it is.',
  *check(scope) {
    const lacksMtls = ({ channel }: Use): boolean => {
      const broker = scope.catalog.get('Broker', channel.broker)
      return broker?.authentication !== 'mtls' || broker.tls === false
    }
    for (const { service, channel, place, boundary } of [...crossingsOf(scope)].filter(lacksMtls)) {
      yield {
        at: place('channel'),
        about: channel.name,
        message: `With ${service.name}, ${channel.name} crosses ${boundary} without mutual TLS.`,
        fix: `Put ${channel.name} on a broker whose authentication is mtls.`,
      }
    }

    // Otherwise deleting a service's domain would be the way past this rule.
    for (const { service, channel, place } of [...scope.producers, ...scope.consumers].filter(lacksMtls)) {
      if (!channel.domain || service.domain || service.owner === channel.owner) continue
      yield {
        at: place('channel'),
        about: `${channel.name} no domain`,
        message: `${service.name} belongs to another team than ${channel.name} and states no domain, so it counts as outside ${channel.domain}, with no mutual TLS.`,
        fix: `State the domain of ${service.name}, or put ${channel.name} on a broker whose authentication is mtls.`,
      }
    }
  },
})
