import { at, defineRule } from '../rule'

export const securityScheme = defineRule({
  id: 'security/scheme',
  requires: 'A channel is on a broker that declares its authentication. No AsyncAPI document is exported without it.',
  why: 'Whoever can reach an open broker can read every event and forge any.',
  fixed: true,
  *check(scope) {
    for (const broker of scope.all('Broker')) {
      if (broker.authentication && broker.authentication !== 'none') continue
      const message = `The broker ${broker.name} declares no authentication.`
      yield { at: at(broker, 'authentication'), message, fix: 'Set authentication, such as scram-sha-512 or mtls.' }
    }
    for (const channel of scope.all('Channel')) {
      if (channel.broker) continue
      const message = `${channel.name} names no broker, so nothing says how its clients authenticate.`
      yield { at: at(channel, 'broker'), message, fix: 'Set broker to one that declares authentication.' }
    }
  },
})
