export const PROTOCOLS = ['kafka', 'mqtt', 'amqp', 'nats', 'http', 'websocket'] as const
export type Protocol = (typeof PROTOCOLS)[number]

export const AUTHENTICATIONS = ['scram-sha-512', 'scram-sha-256', 'plain', 'oauth2', 'gssapi', 'mtls', 'none'] as const
export type Authentication = (typeof AUTHENTICATIONS)[number]

/** What people call a broker's protocol: `pulsar`, where the rules treat it as they do HTTP. */
export function protocolNameOf(broker: { protocol: Protocol; protocolName?: string }): string {
  return broker.protocolName ?? broker.protocol
}
