import type { Catalog } from '@/lib/model/catalog'
import { nextVersionName } from '@/lib/model/channel-versions'
import { keyOf, type Kind } from '@/lib/model/keys'
import type { Channel, ChannelEntry } from '@/lib/model/kinds/channel'
import type { Event } from '@/lib/model/kinds/event'
import type { Schema } from '@/lib/model/kinds/schema'
import type { Resource } from '@/lib/model/resource'
import { channelsOfSchema } from '@/lib/model/topology'
import { deadLetterChannelFor } from './guides/dead-letter-channel'
import { freeName, planToMove } from './draft-plans'

/**
 * The way forward for a schema change that breaks: a new schema and new event types, and for each channel that carries
 * the old one its next version, a dead-letter channel and a migration plan. Nothing that is published changes.
 */
export function draftNextVersion(catalog: Catalog, breaking: Schema, now: Date): Resource[] {
  const channels = channelsOfSchema(catalog, breaking.name)
  const nextName = (kind: Kind, name: string): string => freeName(catalog, kind, nextVersionName(name))
  // A schema or dead-letter channel that is named after its topic is named after the new one.
  const nameBeside = (kind: Kind, name: string, topic: Channel | undefined): string =>
    topic && name.startsWith(topic.name)
      ? freeName(catalog, kind, nextName('Channel', topic.name) + name.slice(topic.name.length))
      : nextName(kind, name)
  const fresh = { xregistry: undefined }

  const namesake = channels.find(({ name }) => breaking.name.startsWith(name))
  const schema: Schema = { ...breaking, ...fresh, name: nameBeside('Schema', breaking.name, namesake) }
  const events = new Map<string, Event>()
  for (const event of catalog.dependentsOf(keyOf(breaking), 'Event')) {
    const type = event.type && nextVersionName(event.type)
    const name = nextName('Event', event.name)
    events.set(event.name, {
      ...event,
      ...fresh,
      name,
      type,
      schema: schema.name,
      alternateSchemas: undefined,
      examples: undefined,
    })
  }
  const moved = <Entry extends { schema?: string }>(entry: Entry): Entry => ({
    ...entry,
    ...fresh,
    schema: entry.schema === breaking.name ? schema.name : entry.schema,
  })
  const nextEntry = (entry: string | ChannelEntry): string | ChannelEntry =>
    typeof entry === 'string'
      ? (events.get(entry)?.name ?? entry)
      : {
          ...moved(entry),
          event: events.get(entry.event)?.name ?? entry.event,
          address: entry.address && nextVersionName(entry.address),
        }

  const successors = channels.flatMap((from): Resource[] => {
    const to: Channel = {
      ...from,
      ...fresh,
      name: nextName('Channel', from.name),
      address: from.address && nextVersionName(from.address),
      events: from.events?.map(nextEntry),
      messages: from.messages?.map(moved),
    }
    const existing = catalog.dependentsOf(keyOf(from), 'Channel')
    const deadLetters = (existing.length > 0 ? existing : [deadLetterChannelFor(from)]).map((channel): Channel => ({
      ...channel,
      ...fresh,
      name: nameBeside('Channel', channel.name, from),
      address: channel.address && nextVersionName(channel.address),
      deadLettersOf: to.name,
    }))
    return [to, ...deadLetters, planToMove(catalog, from, to, now)]
  })
  return [schema, ...events.values(), ...successors]
}
