import { type AvroSchema, isNamed } from '@/lib/formats/avro/types'
import { inspectVersion, schemaSource } from '@/lib/formats/catalog-schemas'
import { parsedSchemaOf } from '@/lib/formats/formats'
import { fullNameOf, type ProtoSchema } from '@/lib/formats/protobuf/types'
import type { Catalog } from '@/lib/model/catalog'
import type { Channel } from '@/lib/model/kinds/channel'
import type { Event } from '@/lib/model/kinds/event'
import type { Schema } from '@/lib/model/kinds/schema'
import { qualifySubject, splitSubject } from '@/lib/model/subjects'
import { channelsOfSchema } from '@/lib/model/topology'
import { isDevelopment, policyOf } from '@/lib/rules/policy'
import { byName, firstFreeName, toName } from '../names'

/** What a subject's name says of where its payloads travel. */
export interface Naming {
  strategy: NonNullable<Channel['subjectNaming']>
  /** Absent where the subject is named for its record alone. */
  topic?: string
  record?: string
}

const TOPIC = /^[\w.-]{1,249}$/

/** The full names that a serializer could give the payload, the likeliest first. */
function recordNames(catalog: Catalog, { name, format, text }: Schema): string[] {
  const source = schemaSource(catalog, name)
  const parsed = source && parsedSchemaOf(source).schema
  if (!parsed) return []
  if (format === 'protobuf') return (parsed as ProtoSchema).payloads.map(fullNameOf)
  if (format === 'avro') return [(parsed as AvroSchema).root].filter(isNamed).map(({ fullName }) => fullName)
  const title: unknown = (JSON.parse(text.trim()) as { title?: unknown }).title
  return typeof title === 'string' && title ? [title] : []
}

/** Absent for a key's schema, and for a type that is only there to be referred to. */
export function namingOf(catalog: Catalog, schema: Schema): Naming | undefined {
  const { subject } = splitSubject(schema.name)
  if (subject.endsWith('-key')) return undefined
  const records = recordNames(catalog, schema)
  const topicBefore = (ending: string): string | undefined => {
    const topic = subject.slice(0, -ending.length)
    return subject.endsWith(ending) && TOPIC.test(topic) ? topic : undefined
  }
  const ofValue = topicBefore('-value')
  if (ofValue) return { strategy: 'topic', topic: ofValue, record: records[0] }
  for (const record of records) {
    const topic = topicBefore(`-${record}`)
    if (topic) return { strategy: 'topic-record', topic, record }
  }
  const isPart = catalog.dependentsOf(`Schema/${schema.name}`, 'Schema').length > 0
  return records.includes(subject) && !isPart ? { strategy: 'record', record: subject } : undefined
}

/**
 * The events and channels that some of a catalog's schemas imply, under names that never existed. It leaves alone a
 * schema that is already on a channel and a topic that already has one, so a second run adds nothing.
 */
export function deriveFromSubjects(
  catalog: Catalog,
  schemas: readonly Schema[],
  { broker }: { broker?: string } = {},
): { events: Event[]; channels: Channel[] } {
  const policy = policyOf(catalog)
  const knownTopics = new Set(
    catalog
      .all('Channel')
      .map(({ name, address }) => qualifySubject({ ...splitSubject(name), subject: address ?? name })),
  )
  const events = new Map<string, Event>()
  const channels = new Map<string, Channel>()

  function eventFor(schema: Schema, { topic, record }: Naming): string | undefined {
    const [existing] = catalog.dependentsOf(`Schema/${schema.name}`, 'Event')
    if (existing) return existing.name
    // A record's name would take a development schema's event into production.
    const candidates = (isDevelopment(policy, schema) ? [] : [record, topic]).filter((name) => name !== undefined)
    const { subject } = splitSubject(schema.name)
    const remembered = (name: string): Event | undefined => catalog.lastKnown(`Event/${name}`) as Event | undefined
    const names = [...candidates, subject.replace(/-value$/, ''), subject]
    if (names.some((name) => remembered(name)?.schema === schema.name)) return undefined
    const name = firstFreeName(names, (free) => !events.has(free) && !remembered(free))
    const description = inspectVersion(catalog, schema.name)?.description
    events.set(name, {
      kind: 'Event',
      name,
      owner: schema.owner,
      ...(description && { description }),
      schema: schema.name,
    })
    return name
  }

  // Where topics share a record, `orders` has a better claim to its name than `orders-retry`.
  const stem = ({ name }: Schema): { name: string } => ({ name: name.replace(/-value$/, '') })
  for (const schema of schemas.toSorted((first, second) => byName(stem(first), stem(second)))) {
    const naming = channelsOfSchema(catalog, schema.name).length === 0 && namingOf(catalog, schema)
    const event = naming && eventFor(schema, naming)
    if (!event || !naming.topic) continue
    const qualified = qualifySubject({ ...splitSubject(schema.name), subject: naming.topic })
    const name = toName(qualified)
    if (knownTopics.has(qualified) || catalog.lastKnown(`Channel/${name}`)) continue
    const channel: Channel = channels.get(name) ?? {
      kind: 'Channel',
      name,
      owner: schema.owner,
      ...(broker ? { broker } : { protocol: 'kafka' }),
      ...(name !== naming.topic && { address: naming.topic }),
      events: [],
      subjectNaming: naming.strategy,
    }
    channel.events?.push(event)
    channels.set(name, channel)
  }
  return { events: [...events.values()], channels: [...channels.values()] }
}
