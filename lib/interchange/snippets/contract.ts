import { schemaSource } from '@/lib/formats/catalog-schemas'
import type { SchemaSource } from '@/lib/formats/format'
import { type Authentication, AUTHENTICATIONS } from '@/lib/model/broker-terms'
import type { Catalog } from '@/lib/model/catalog'
import type { Json } from '@/lib/model/json'
import type { Broker } from '@/lib/model/kinds/broker'
import type { Channel, ChannelEntry } from '@/lib/model/kinds/channel'
import type { Event } from '@/lib/model/kinds/event'
import type { Consumption, Production } from '@/lib/model/kinds/service'
import { type Consumer, entriesOf, type Producer, producersOf } from '@/lib/model/topology'
import { cloudEventExample, fill } from '../cloud-event-example'
import type { Side } from './snippet'

export interface SnippetRequest {
  event: Event
  channel: Channel
  side: Side
  /** Whose declared settings to use. */
  user?: Producer | Consumer
}

/** How the payload is written: with a registry's serializer, or as plain JSON. */
export type Encoding =
  | { format: 'avro' | 'json-schema' | 'protobuf'; subject: string; source: SchemaSource }
  | { format: 'json'; subject?: undefined }

/** All that a client has to know to consume or produce one event on one channel. */
export interface Contract {
  side: Side
  channel: Channel
  broker?: Broker
  /** Absent for a scheme that no Kafka or MQTT client has, such as an API key. */
  authentication?: Authentication
  entry?: ChannelEntry
  production?: Production
  consumption?: Consumption
  /** It may be a template. */
  address: string
  encoding: Encoding
  type: string
  /** Whether events of other types travel at the same address. */
  isShared: boolean
  contentType: string
  /** The CloudEvents attributes of the example, but for its id and time. */
  attributes: [name: string, value: string][]
  key?: string
  data: Json
}

function encodingOf(catalog: Catalog, channel: Channel, subject: string | undefined): Encoding {
  const source = subject === undefined ? undefined : schemaSource(catalog, subject)
  if (!subject || !source || source.format === 'json-structure') return { format: 'json' }
  const validations = producersOf(catalog, channel.name).flatMap(({ production }) => production.validation ?? [])
  const isPlain =
    source.format === 'json-schema' && validations.length > 0 && !validations.includes('registry-serializer')
  return isPlain ? { format: 'json' } : { format: source.format, subject, source }
}

export function contractOf(catalog: Catalog, { event, channel, side, user }: SnippetRequest): Contract {
  const entries = entriesOf(channel)
  const entry = entries.find((candidate) => candidate.event === event.name)
  const schema = entry?.schema ?? event.schema
  const example = cloudEventExample(catalog, { ...event, subject: entry?.subject ?? event.subject }, schema)
  const { data = {}, type, source = '/', subject, datacontenttype = 'application/json' } = example
  const key = entry?.key ?? channel.key
  const broker = catalog.get('Broker', channel.broker)
  return {
    side,
    channel,
    broker,
    authentication: AUTHENTICATIONS.find((known) => known === (broker?.authentication ?? 'none')),
    entry,
    production: user && 'production' in user ? user.production : undefined,
    consumption: user && 'consumption' in user ? user.consumption : undefined,
    address: entry?.address ?? channel.address ?? channel.name,
    encoding: encodingOf(catalog, channel, schema),
    type: String(type),
    isShared: entries.some((other) => other.event !== event.name && other.address === entry?.address),
    contentType: String(datacontenttype),
    attributes: Object.entries({ specversion: '1.0', type, source, subject }).flatMap(([name, value]) =>
      typeof value === 'string' ? [[name, value]] : [],
    ),
    key: key && fill(key, data),
    data,
  }
}

/** The headers of the CloudEvents Kafka binding's binary mode that are the same on each run. */
export function kafkaHeaders({ attributes, contentType }: Contract): [name: string, value: string][] {
  return [...attributes.map(([name, value]): [string, string] => [`ce_${name}`, value]), ['content-type', contentType]]
}
