import type { Authentication } from '@/lib/model/broker-terms'
import { toMilliseconds } from '@/lib/model/duration'
import { producerSettings } from '@/lib/model/producer-settings'
import type { Contract } from './contract'
import type { Settings } from './snippet'

/** What a Kafka client's settings follow from. */
export type ClientTerms = Pick<
  Contract,
  'side' | 'channel' | 'broker' | 'authentication' | 'production' | 'consumption' | 'address' | 'encoding'
>

const MECHANISMS: Partial<Record<Authentication, string>> = {
  'scram-sha-512': 'SCRAM-SHA-512',
  'scram-sha-256': 'SCRAM-SHA-256',
  plain: 'PLAIN',
  oauth2: 'OAUTHBEARER',
  gssapi: 'GSSAPI',
}

/** The producer settings that Java and librdkafka both know, each with the other names under which it is stated. */
export const PRODUCER_SETTINGS = [
  ['acks', 'request.required.acks'],
  ['enable.idempotence'],
  ['delivery.timeout.ms', 'message.timeout.ms'],
  ['request.timeout.ms'],
  ['retries', 'message.send.max.retries'],
  ['max.in.flight.requests.per.connection', 'max.in.flight'],
  ['linger.ms', 'queue.buffering.max.ms'],
  ['batch.size'],
  ['compression.type', 'compression.codec'],
] as const
const DELIVERY_MILLISECONDS = 120_000

function connection({ broker, authentication }: ClientTerms): Settings {
  const mechanism = authentication && MECHANISMS[authentication]
  const transport = broker?.tls || authentication === 'mtls' ? 'ssl' : 'plaintext'
  const settings: Settings = [
    ['bootstrap.servers', broker?.host ?? { env: 'KAFKA_BOOTSTRAP_SERVERS' }],
    ['security.protocol', mechanism ? `sasl_${transport}` : transport],
  ]
  if (mechanism) settings.push(['sasl.mechanism', mechanism])
  if (mechanism === 'GSSAPI') settings.push(['sasl.kerberos.service.name', 'kafka'])
  if (mechanism === 'OAUTHBEARER') {
    settings.push(['sasl.oauthbearer.token.endpoint.url', broker?.tokenUrl ?? { env: 'KAFKA_TOKEN_URL' }])
  }
  return settings
}

function typed(value: string | number | boolean): string | number | boolean {
  if (/^(true|false)$/i.test(String(value))) return /^t/i.test(String(value))
  return /^-?\d+$/.test(String(value)) ? Number(value) : value
}

function producing({ production, channel }: ClientTerms): Settings {
  const stated = producerSettings(production)
  const settings = new Map<string, Settings[number][1]>()
  for (const names of PRODUCER_SETTINGS) {
    const value = names.map((name) => stated.get(name)).find((found) => found !== undefined)
    if (value !== undefined) settings.set(names[0], typed(value))
  }
  const acks = settings.get('acks') ?? 'all'
  // Clients refuse to be idempotent with weaker settings than these.
  const mayBeIdempotent =
    (acks === 'all' || acks === -1) &&
    settings.get('retries') !== 0 &&
    Number(settings.get('max.in.flight.requests.per.connection') ?? 5) <= 5
  const promised = Math.floor(toMilliseconds(channel.maxDeliveryTime ?? 'forever'))
  const defaults: Settings = [
    ['acks', acks],
    ['enable.idempotence', mayBeIdempotent],
    ['delivery.timeout.ms', Math.min(promised, DELIVERY_MILLISECONDS)],
  ]
  return [...new Map([...defaults, ...settings])]
}

function consuming({ consumption, channel }: ClientTerms): Settings {
  const settings: Settings = [
    ['group.id', consumption?.group ?? { env: 'KAFKA_GROUP_ID' }],
    ['auto.offset.reset', consumption?.offsetReset?.policy ?? 'earliest'],
  ]
  if (channel.delivery === 'exactly-once') settings.push(['isolation.level', 'read_committed'])
  return settings
}

/** What every client calls by the same name. */
export function commonSettings(contract: ClientTerms): Settings {
  return [...connection(contract), ...(contract.side === 'produce' ? producing(contract) : consuming(contract))]
}

function librdkafkaCredentials(authentication: Authentication | undefined): Settings {
  switch (authentication) {
    case undefined:
    case 'none':
      return []
    case 'mtls':
      return [
        ['ssl.certificate.location', { env: 'KAFKA_CERTIFICATE_FILE' }],
        ['ssl.key.location', { env: 'KAFKA_KEY_FILE' }],
      ]
    case 'oauth2':
      return [
        ['sasl.oauthbearer.method', 'oidc'],
        ['sasl.oauthbearer.client.id', { env: 'KAFKA_CLIENT_ID' }],
        ['sasl.oauthbearer.client.secret', { env: 'KAFKA_CLIENT_SECRET' }],
      ]
    case 'gssapi':
      return [
        ['sasl.kerberos.principal', { env: 'KAFKA_PRINCIPAL' }],
        ['sasl.kerberos.keytab', { env: 'KAFKA_KEYTAB_FILE' }],
      ]
    default:
      return [
        ['sasl.username', { env: 'KAFKA_USERNAME' }],
        ['sasl.password', { env: 'KAFKA_PASSWORD' }],
      ]
  }
}

/** For the TypeScript and Python clients and kcat, which are all built on librdkafka. */
export function librdkafkaSettings(contract: ClientTerms): Settings {
  const settings = new Map([...commonSettings(contract), ...librdkafkaCredentials(contract.authentication)])
  if (settings.get('auto.offset.reset') === 'none') settings.set('auto.offset.reset', 'error')
  // Java's partitioner, so that a key lands in one partition whichever language writes it.
  if (contract.side === 'produce') settings.set('partitioner', 'murmur2_random')
  return [...settings]
}
