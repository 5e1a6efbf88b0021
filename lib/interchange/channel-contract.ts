// All that a producer or a consumer needs to know of one channel, as plain JSON.
import { schemaSource } from '@/lib/formats/catalog-schemas'
import type { SchemaSource } from '@/lib/formats/format'
import type { Catalog } from '@/lib/model/catalog'
import { contentTypeOf } from '@/lib/model/content-type'
import type { Channel } from '@/lib/model/kinds/channel'
import { consumersOf, entriesOf, producersOf, protocolOf, topicNameOf } from '@/lib/model/topology'
import type { ChannelContract, ContractEvent, ContractSchema } from './contract-terms'
import { deliveryOf, type Delivery } from './generate/deliveries'

/** Whether a schema's payloads go through a registry's serializers on that channel, and not as plain JSON. */
export function usesRegistry(catalog: Catalog, channel: Channel, { format }: Pick<SchemaSource, 'format'>): boolean {
  if (format !== 'json-schema') return format !== 'json-structure'
  const validations = producersOf(catalog, channel.name).flatMap(({ production }) => production.validation ?? [])
  return validations.length === 0 || validations.includes('registry-serializer')
}

export function contractSchemaOf(catalog: Catalog, name: string): ContractSchema {
  const live = new Set(catalog.versionsOf(name))
  const isRemoved = !catalog.get('Schema', name)
  return {
    name,
    tags: catalog.get('Schema', name)?.tags,
    versions: catalog.historyOf(name).map((held) => ({
      version: held.version,
      id: held.id,
      guid: held.guid,
      deleted: isRemoved || !live.has(held) || undefined,
      source: schemaSource(catalog, name, held.version) as SchemaSource,
    })),
  }
}

function contractEventOf(catalog: Catalog, { event, channel, protocol, schema, ...routing }: Delivery): ContractEvent {
  const format = catalog.get('Schema', schema)?.format
  const isOwnSchema = schema === event.schema
  return {
    name: event.name,
    type: event.type ?? event.name,
    source: event.source,
    ...routing,
    schema,
    alternateSchemas: isOwnSchema ? event.alternateSchemas : undefined,
    contentType: contentTypeOf(catalog, {
      ...event,
      schema,
      contentType: format === catalog.get('Schema', event.schema)?.format ? event.contentType : undefined,
    }),
    usesRegistry:
      (channel && format && protocol === 'kafka' && usesRegistry(catalog, channel, { format })) || undefined,
    retired: event.lifecycle === 'retired' || channel?.lifecycle === 'retired' || undefined,
  }
}

/** The contract of some deliveries that share a channel, or have none. */
export function contractOf(catalog: Catalog, channel: Channel | undefined, deliveries: Delivery[]): ChannelContract {
  const events = deliveries.map((delivery) => contractEventOf(catalog, delivery))
  const schemas = new Set(
    events.flatMap(({ schema, alternateSchemas = [] }) =>
      schema === undefined ? alternateSchemas : [schema, ...alternateSchemas],
    ),
  )
  return {
    channel: channel?.name,
    protocol: channel && protocolOf(catalog, channel),
    compacted: channel?.cleanup?.includes('compact') || undefined,
    encryptedFields: channel?.encryptedFields,
    events,
    schemas: Array.from(schemas, (name) => contractSchemaOf(catalog, name)),
  }
}

export function channelContractOf(catalog: Catalog, channel: Channel): ChannelContract {
  const deliveries = entriesOf(channel).flatMap((entry) => {
    const event = catalog.get('Event', entry.event)
    return event ? deliveryOf(catalog, event, channel, entry) : []
  })
  const consumers = consumersOf(catalog, channel.name).map(
    ({ service, consumption: { group, events, version, deadLetter } }) => {
      const target = catalog.get('Channel', deadLetter?.channel)
      const topic = target && topicNameOf(target)
      return {
        service: service.name,
        group,
        events,
        version,
        deadLetter: deadLetter && { topic, sink: deadLetter.sink?.name, classes: deadLetter.classes },
      }
    },
  )
  return { ...contractOf(catalog, channel, deliveries), consumers }
}
