import { at, defineRule } from '../rule'

export const brokerTls = defineRule({
  id: 'broker/tls',
  requires: 'A Kafka broker uses TLS, with SASL or client certificates.',
  why: 'Without TLS, events and passwords cross the network in the clear.',
  *check(scope) {
    for (const broker of scope.all('Broker').filter(({ protocol }) => protocol === 'kafka')) {
      const { name, authentication = 'none', tls = authentication === 'mtls' } = broker
      if (!tls) {
        yield { at: at(broker, 'tls'), about: 'tls', message: `${name} does not use TLS.`, fix: 'Set tls: true.' }
      } else if (authentication === 'none') {
        const message = `${name} uses TLS with neither SASL nor client certificates.`
        yield { at: at(broker, 'authentication'), about: 'authentication', message, fix: 'Set authentication.' }
      }
    }
  },
})
