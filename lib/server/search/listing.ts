import { sourceOf } from '@/lib/formats/catalog-schemas'
import type { Field } from '@/lib/formats/format'
import { parseOnce } from '@/lib/formats/formats'
import { withGivenTags } from '@/lib/formats/tagged-fields'
import { protocolNameOf } from '@/lib/model/broker-terms'
import type { Catalog } from '@/lib/model/catalog'
import type { Channel } from '@/lib/model/kinds/channel'
import type { Schema } from '@/lib/model/kinds/schema'
import { ownerOf, type Resource } from '@/lib/model/resource'
import type { SchemaVersion } from '@/lib/model/schema-version'
import { channelsOfEvent, channelsOfSchema, schemasOfEvent, schemasOnChannel } from '@/lib/model/topology'
import { shownProtocolOf } from '../catalog/protocol-name'
import { squashed } from './spelling'

export const FACETS = ['owner', 'domain', 'protocol', 'format', 'tag'] as const
export type Facet = (typeof FACETS)[number]

export interface ListedField extends Pick<Field, 'path' | 'name' | 'type' | 'tags' | 'description'> {
  schema: string
  /** Its name, squashed. */
  spelling: string
}

/** What lists and searches filter a resource by. */
export interface Listing {
  resource: Resource
  facets: Record<Facet, string[]>
}

interface Payload {
  /** A schema that follows another gets versions without being edited. */
  of?: SchemaVersion
  fields: ListedField[]
  tags: string[]
}

const NO_TAGS: string[] = []
const payloads = new WeakMap<Schema, Payload>()

/** Kept for every schema, so it holds far less than the parsed text. */
export function payloadOf(catalog: Catalog, name: string): Payload {
  const schema = catalog.get('Schema', name)
  const latest = catalog.versionsOf(name).at(-1)
  if (!schema || !latest) return { fields: [], tags: [] }
  let payload = payloads.get(schema)
  if (payload?.of !== latest) {
    const parsed = parseOnce({ ...sourceOf(catalog, latest), writers: schema.writers })
    const fields = withGivenTags(schema, parsed.fields).map((field) => ({
      schema: name,
      path: field.path,
      name: field.name,
      spelling: squashed(field.name),
      type: field.type,
      tags: field.tags.length > 0 ? field.tags : NO_TAGS,
      description: field.description,
    }))
    payloads.set(schema, (payload = { of: latest, fields, tags: [...new Set(fields.flatMap(({ tags }) => tags))] }))
  }
  return payload
}

/** An event's or a schema's own fields. A path that twin schemas share stands once, with the tags of both. */
export function fieldsOf(catalog: Catalog, resource: Resource): ListedField[] {
  if (resource.kind === 'Schema') return payloadOf(catalog, resource.name).fields
  if (resource.kind !== 'Event') return []
  const [first = [], ...twins] = schemasOfEvent(resource).map((name) => payloadOf(catalog, name).fields)
  if (twins.length === 0) return first
  const byPath = new Map<string, ListedField>()
  for (const field of [first, ...twins].flat()) {
    const known = byPath.get(field.path) ?? field
    byPath.set(field.path, { ...known, tags: [...new Set([...known.tags, ...field.tags])] })
  }
  return [...byPath.values()]
}

/** The channels that a resource travels on or uses, and the schemas of what it carries. */
function trafficOf(catalog: Catalog, resource: Resource): { channels: Channel[]; schemas: string[] } {
  switch (resource.kind) {
    case 'Schema':
      return { channels: channelsOfSchema(catalog, resource.name), schemas: [resource.name] }
    case 'Event':
      return { channels: channelsOfEvent(catalog, resource.name), schemas: schemasOfEvent(resource) }
    case 'Channel':
      return {
        channels: [resource],
        schemas: schemasOnChannel(catalog, catalog.get('Channel', resource.deadLettersOf) ?? resource),
      }
    case 'Service': {
      const uses = [...(resource.produces ?? []), ...(resource.consumes ?? [])].flatMap(({ channel: name, events }) => {
        const channel = catalog.get('Channel', name)
        return channel ? { channel, schemas: schemasOnChannel(catalog, channel, events) } : []
      })
      return { channels: uses.map(({ channel }) => channel), schemas: uses.flatMap(({ schemas }) => schemas) }
    }
    default:
      return { channels: [], schemas: [] }
  }
}

function facetsOf(catalog: Catalog, resource: Resource): Listing['facets'] {
  const { channels, schemas } = trafficOf(catalog, resource)
  const stated = (values: (string | undefined)[]): string[] =>
    [...new Set(values)].filter((value) => value !== undefined)
  const ownDomain = resource.kind === 'Domain' ? resource.name : 'domain' in resource ? resource.domain : undefined
  return {
    owner: stated([ownerOf(resource)]),
    domain: stated(ownDomain || resource.kind === 'Service' ? [ownDomain] : channels.map(({ domain }) => domain)),
    protocol: stated(
      resource.kind === 'Broker'
        ? [protocolNameOf(resource)]
        : channels.map((channel) => shownProtocolOf(catalog, channel)),
    ),
    format: stated(schemas.map((name) => catalog.get('Schema', name)?.format)),
    tag: stated(schemas.flatMap((name) => payloadOf(catalog, name).tags)),
  }
}

export function listingOf(catalog: Catalog, resource: Resource): Listing {
  return { resource, facets: facetsOf(catalog, resource) }
}
