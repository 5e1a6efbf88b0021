import { schemaSource } from '@/lib/formats/catalog-schemas'
import type { SchemaSource } from '@/lib/formats/format'
import { type Authentication, AUTHENTICATIONS } from '@/lib/model/broker-terms'
import type { Catalog } from '@/lib/model/catalog'
import type { Json } from '@/lib/model/json'
import type { Broker } from '@/lib/model/kinds/broker'
import type { Channel, ChannelEntry } from '@/lib/model/kinds/channel'
import type { Event } from '@/lib/model/kinds/event'
import type { Consumption, Production } from '@/lib/model/kinds/service'
import { entriesOf, topicNameOf, type Consumer, type Producer } from '@/lib/model/topology'
import { usesRegistry } from '../channel-contract'
import { exactCloudEventExample, fill } from '../cloud-event-example'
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
  service?: string
  production?: Production
  consumption?: Consumption
  /** It may be a template. */
  address: string
  encoding: Encoding
  /** The event's name in the catalog. */
  name: string
  type: string
  /** Its source, subject, address and key, as written. */
  templates: (string | undefined)[]
  /** Whether events of other types travel at the same address. */
  isShared: boolean
  contentType: string
  /** The CloudEvents attributes of the example, but for its id and time. */
  attributes: [name: string, value: string][]
  key?: string
  data: Json
}

export function authenticationOf(broker: Broker | undefined): Authentication | undefined {
  return AUTHENTICATIONS.find((known) => known === (broker?.authentication ?? 'none'))
}

export function encodingOf(catalog: Catalog, channel: Channel, subject: string | undefined): Encoding {
  const source = subject === undefined ? undefined : schemaSource(catalog, subject)
  if (!subject || !source || source.format === 'json-structure') return { format: 'json' }
  return usesRegistry(catalog, channel, source) ? { format: source.format, subject, source } : { format: 'json' }
}

export function contractOf(catalog: Catalog, { event, channel, side, user }: SnippetRequest): Contract {
  const entries = entriesOf(channel)
  const entry = entries.find((candidate) => candidate.event === event.name)
  const schema = entry?.schema ?? event.schema
  const example = exactCloudEventExample(catalog, { ...event, subject: entry?.subject ?? event.subject }, schema)
  const { data = {}, type, source = '/', subject, datacontenttype = 'application/json' } = example
  const key = entry?.key ?? channel.key
  const address = entry?.address ?? topicNameOf(channel)
  const broker = catalog.get('Broker', channel.broker)
  return {
    side,
    channel,
    broker,
    authentication: authenticationOf(broker),
    entry,
    service: user?.service.name,
    production: user && 'production' in user ? user.production : undefined,
    consumption: user && 'consumption' in user ? user.consumption : undefined,
    address,
    encoding: encodingOf(catalog, channel, schema),
    name: event.name,
    type: String(type),
    templates: [event.source || '{source}', entry?.subject ?? event.subject, address, key],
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
