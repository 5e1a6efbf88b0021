export const PROTOCOLS = ['kafka', 'mqtt', 'amqp', 'nats', 'http', 'websocket'] as const
export type Protocol = (typeof PROTOCOLS)[number]

export const AUTHENTICATIONS = ['scram-sha-512', 'scram-sha-256', 'plain', 'oauth2', 'gssapi', 'mtls', 'none'] as const
export type Authentication = (typeof AUTHENTICATIONS)[number]
