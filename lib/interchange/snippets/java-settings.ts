import type { Authentication } from '@/lib/model/broker-terms'
import { type ClientTerms, commonSettings } from './kafka-settings'
import type { Settings } from './snippet'

const SECURITY = 'org.apache.kafka.common.security'
const SERIALIZERS = 'io.confluent.kafka.serializers'
const SERDES = { avro: 'KafkaAvro', 'json-schema': 'json.KafkaJsonSchema', protobuf: 'protobuf.KafkaProtobuf' }
const DEFAULT_REQUEST_MILLISECONDS = 30_000

/** A JAAS line: how it starts, and for each option the environment variable that holds it. */
export interface Login {
  start: string
  options: Record<string, string>
}

export function loginOf(authentication: Authentication | undefined): Login | undefined {
  switch (authentication) {
    case undefined:
    case 'none':
    case 'mtls':
      return undefined
    case 'oauth2':
      return {
        start: `${SECURITY}.oauthbearer.OAuthBearerLoginModule required`,
        options: { clientId: 'KAFKA_CLIENT_ID', clientSecret: 'KAFKA_CLIENT_SECRET' },
      }
    case 'gssapi':
      return {
        start: 'com.sun.security.auth.module.Krb5LoginModule required useKeyTab=true storeKey=true',
        options: { principal: 'KAFKA_PRINCIPAL', keyTab: 'KAFKA_KEYTAB_FILE' },
      }
    default: {
      const module = authentication === 'plain' ? 'plain.PlainLoginModule' : 'scram.ScramLoginModule'
      return {
        start: `${SECURITY}.${module} required`,
        options: { username: 'KAFKA_USERNAME', password: 'KAFKA_PASSWORD' },
      }
    }
  }
}

/** All but the credentials and the serializers. */
export function javaSettings(terms: ClientTerms): Settings {
  const settings = new Map(commonSettings(terms))
  settings.set('security.protocol', String(settings.get('security.protocol')).toUpperCase())
  // Java's producer refuses a delivery timeout that is shorter than one request and its linger.
  const left = Number(settings.get('delivery.timeout.ms')) - Number(settings.get('linger.ms') ?? 5)
  if (left < DEFAULT_REQUEST_MILLISECONDS && !settings.has('request.timeout.ms'))
    settings.set('request.timeout.ms', left)
  if (terms.authentication === 'mtls') settings.set('ssl.keystore.type', 'PEM')
  if (terms.authentication === 'oauth2')
    settings.set('sasl.login.callback.handler.class', `${SECURITY}.oauthbearer.OAuthBearerLoginCallbackHandler`)
  return [...settings]
}

function strategyOf(address: string, subject: string): string {
  if (subject === `${address}-value`) return 'TopicNameStrategy'
  return subject.startsWith(`${address}-`) ? 'TopicRecordNameStrategy' : 'RecordNameStrategy'
}

export function serializerSettings({ side, address, encoding }: ClientTerms): Settings {
  const role = side === 'produce' ? 'Serializer' : 'Deserializer'
  const [key, value] = [`key.${role.toLowerCase()}`, `value.${role.toLowerCase()}`]
  const strings = `org.apache.kafka.common.serialization.String${role}`
  if (encoding.format === 'json')
    return [
      [key, strings],
      [value, strings],
    ]
  const settings: Settings = [
    [key, strings],
    [value, `${SERIALIZERS}.${SERDES[encoding.format]}${role}`],
    ['value.subject.name.strategy', `${SERIALIZERS}.subject.${strategyOf(address, encoding.subject)}`],
    ['schema.registry.url', { env: 'SCHEMA_REGISTRY_URL' }],
  ]
  if (side === 'produce') settings.push(['auto.register.schemas', false])
  if (side === 'produce' && encoding.format === 'json-schema') settings.push(['json.fail.invalid.schema', true])
  return settings
}
