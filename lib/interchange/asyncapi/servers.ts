import type { Protocol } from '@/lib/model/broker-terms'
import type { Json, JsonObject } from '@/lib/model/json'
import type { Broker } from '@/lib/model/kinds/broker'
import { compact, inert } from './components'
import { HINTS } from './hints'

type Authentication = Exclude<Broker['authentication'], 'none' | undefined>

export const PROTOCOL_NAMES: Record<Protocol, [plain: string, overTls: string]> = {
  kafka: ['kafka', 'kafka-secure'],
  mqtt: ['mqtt', 'secure-mqtt'],
  amqp: ['amqp', 'amqps'],
  nats: ['nats', 'nats'],
  http: ['http', 'https'],
  websocket: ['ws', 'wss'],
}

const SCHEMES: Record<Authentication, JsonObject> = {
  'scram-sha-512': { type: 'scramSha512' },
  'scram-sha-256': { type: 'scramSha256' },
  plain: { type: 'plain' },
  oauth2: { type: 'oauth2', flows: {} },
  gssapi: { type: 'gssapi' },
  mtls: { type: 'X509' },
  'api-key': { type: 'apiKey', in: 'user' },
  bearer: { type: 'http', scheme: 'bearer' },
  'encryption-key': { type: 'symmetricEncryption' },
}

const AUTHENTICATION_BY_TYPE = new Map<Json | undefined, Authentication>([
  ...Object.entries(SCHEMES).map(([authentication, { type }]) => [type, authentication as Authentication] as const),
  ['userPassword', 'plain'],
  ['httpApiKey', 'api-key'],
  ['openIdConnect', 'oauth2'],
  ['asymmetricEncryption', 'encryption-key'],
])

/** Schemes are alternatives, so client certificates count only where there is no other way in. */
export function authenticationOf(schemes: readonly JsonObject[]): Authentication | undefined {
  const all = schemes.map(({ type, scheme }) =>
    type === 'http' && /^(basic|digest)$/i.test(String(scheme)) ? 'plain' : AUTHENTICATION_BY_TYPE.get(type),
  )
  return all.includes(undefined) ? undefined : (all.find((one) => one !== 'mtls') ?? all[0])
}

/** Only what the broker declares. Its own list lapses once `authentication` has been set to something else. */
export function securitySchemesOf({ authentication, protocol, tokenUrl, securitySchemes = [] }: Broker): JsonObject[] {
  if (authentication === undefined || authentication === 'none') return []
  if (authenticationOf(securitySchemes) === authentication && inert(securitySchemes)) return securitySchemes
  if (authentication === 'oauth2' && tokenUrl) {
    return [{ type: 'oauth2', flows: { clientCredentials: { tokenUrl, availableScopes: {} } } }]
  }
  const isSasl = protocol === 'kafka' || protocol === 'amqp'
  return [authentication === 'plain' && !isSasl ? { type: 'userPassword' } : SCHEMES[authentication]]
}

export function usesTls({ tls, authentication }: Broker): boolean {
  return Boolean(tls) || authentication === 'mtls'
}

export function serverOf(broker: Broker, schemes: readonly string[]): JsonObject {
  const [plain, overTls] = PROTOCOL_NAMES[broker.protocol]
  const isTlsUnsaid = broker.tls && (broker.protocolName !== undefined || plain === overTls)
  // Braces would name a server variable.
  const [host, pathname] = [broker.host, broker.path].map((text) => text?.replace(/[{}]/g, encodeURIComponent))
  return compact({
    host,
    pathname,
    protocol: broker.protocolName ?? (usesTls(broker) ? overTls : plain),
    description: broker.description,
    security: schemes.length > 0 ? schemes.map(($ref) => ({ $ref })) : undefined,
    [HINTS]: compact({
      name: broker.name,
      tls: isTlsUnsaid || undefined,
      protocol: broker.protocolName && broker.protocol,
    }),
  })
}
