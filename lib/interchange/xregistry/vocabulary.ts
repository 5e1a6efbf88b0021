import type { Protocol } from '@/lib/model/broker-terms'
import type { Json } from '@/lib/model/json'
import { type FormatName, JSON_SCHEMA_DRAFTS, type JsonSchemaDraft } from '@/lib/model/schema-terms'
import { asText, type Path } from './exact-json'

export const CLOUDEVENTS = 'CloudEvents/1.0'

export const MANIFEST_ENDING = /(\.xreg)?\.(json|ya?ml|xreg|cereg)$/i

/** Stands in a stored manifest for a value that a resource holds. */
export const HELD = '(in the catalog)'
/** The same for a schema that the manifest writes as a string, and not as JSON. */
export const HELD_AS_STRING = '(in the catalog, as a string)'

/** The ways to write one attribute. The first is the specification's. */
export type Spellings = readonly Path[]

const attribute = (name: string): Spellings => [['envelopemetadata', name, 'value']]

/** Many real manifests have an extra `options` level. */
const option = (...names: string[]): Spellings =>
  names.flatMap((name) => [
    ['protocoloptions', name],
    ['protocoloptions', 'options', name],
  ])

export const SPELLINGS = {
  description: [['description']],
  protocol: [['protocol']],
  base: [['basemessage'], ['basemessageuri'], ['basemessageurl']],
  schema: [['dataschemauri'], ['dataschemaurl'], ['dataschemaxid']],
  type: attribute('type'),
  source: attribute('source'),
  subject: attribute('subject'),
  contentType: attribute('datacontenttype'),
  key: option('key'),
  qos: option('qos'),
  retain: option('retain'),
} satisfies Record<string, Spellings>

interface ProtocolTerms {
  label: string
  endpointAddress: Spellings
  messageAddress: Spellings
}

export const PROTOCOL_TERMS: Record<Protocol, ProtocolTerms> = {
  kafka: { label: 'KAFKA', endpointAddress: option('topic'), messageAddress: option('topic') },
  mqtt: {
    label: 'MQTT/5.0',
    endpointAddress: option('topic', 'topicfilter'),
    messageAddress: option('topic_name', 'topic'),
  },
  amqp: {
    label: 'AMQP/1.0',
    endpointAddress: option('node', 'address'),
    messageAddress: [['protocoloptions', 'properties', 'to', 'value']],
  },
  nats: { label: 'NATS', endpointAddress: option('subject'), messageAddress: option('subject') },
  http: { label: 'HTTP', endpointAddress: option('path'), messageAddress: option('path') },
  websocket: { label: 'WebSocket', endpointAddress: option('path'), messageAddress: option('path') },
}

/** `MQTT/5.0` is `mqtt`, and `JSONSchema/Draft-07` is `jsonschema`. */
const familyOf = (label: Json | undefined): string | undefined =>
  asText(label)?.split('/')[0]?.replace(/[-_ ]/g, '').toLowerCase()

export function protocolNamed(label: Json | undefined): Protocol | undefined {
  const family = familyOf(label)
  return family !== undefined && Object.hasOwn(PROTOCOL_TERMS, family) ? (family as Protocol) : undefined
}

export const FORMAT_TERMS: Record<FormatName, { label: string; suffix: string }> = {
  'json-structure': { label: 'JsonStructure/draft-02', suffix: 'jstruct' },
  'json-schema': { label: 'JsonSchema/draft-07', suffix: 'json' },
  protobuf: { label: 'Protobuf/3', suffix: 'proto' },
  avro: { label: 'Avro/1.11.3', suffix: 'avro' },
}

export function formatNamed(label: Json | undefined): FormatName | undefined {
  const family = familyOf(label)
  return (Object.keys(FORMAT_TERMS) as FormatName[]).find((format) => format.replace('-', '') === family)
}

export function draftNamed(label: Json | undefined): JsonSchemaDraft | undefined {
  const text = asText(label)?.toLowerCase()
  return JSON_SCHEMA_DRAFTS.find((draft) => draft !== 'draft-07' && text?.endsWith(draft))
}

export function formatLabel({ format, draft }: { format: FormatName; draft?: JsonSchemaDraft }): string {
  if (format !== 'json-schema' || !draft) return FORMAT_TERMS[format].label
  return `JsonSchema/${draft.startsWith('draft') ? draft : `draft/${draft}`}`
}
