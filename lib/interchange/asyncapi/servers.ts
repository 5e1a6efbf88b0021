import type { Authentication, Protocol } from '@/lib/model/broker-terms'
import type { JsonObject } from '@/lib/model/json'
import type { Broker } from '@/lib/model/kinds/broker'
import { compact } from './components'

const PROTOCOL_NAMES: Record<Protocol, [plain: string, overTls: string]> = {
  kafka: ['kafka', 'kafka-secure'],
  mqtt: ['mqtt', 'secure-mqtt'],
  amqp: ['amqp', 'amqps'],
  nats: ['nats', 'nats'],
  http: ['http', 'https'],
  websocket: ['ws', 'wss'],
}

const SCHEME_TYPES: Record<Exclude<Authentication, 'none'>, string> = {
  'scram-sha-512': 'scramSha512',
  'scram-sha-256': 'scramSha256',
  plain: 'plain',
  oauth2: 'oauth2',
  gssapi: 'gssapi',
  mtls: 'X509',
}

/** Only what the broker declares. */
export function securitySchemeOf({ authentication, protocol, tokenUrl }: Broker): JsonObject | undefined {
  if (authentication === undefined || authentication === 'none') return undefined
  if (authentication === 'oauth2') {
    return { type: 'oauth2', flows: tokenUrl ? { clientCredentials: { tokenUrl, availableScopes: {} } } : {} }
  }
  const isSasl = protocol === 'kafka' || protocol === 'amqp'
  return { type: authentication === 'plain' && !isSasl ? 'userPassword' : SCHEME_TYPES[authentication] }
}

export function serverOf(broker: Broker, scheme: string | undefined): JsonObject {
  const [plain, overTls] = PROTOCOL_NAMES[broker.protocol]
  return compact({
    // Braces would name a server variable.
    host: broker.host.replace(/[{}]/g, encodeURIComponent),
    protocol: broker.tls || broker.authentication === 'mtls' ? overTls : plain,
    description: broker.description,
    security: scheme === undefined ? undefined : [{ $ref: scheme }],
  })
}
