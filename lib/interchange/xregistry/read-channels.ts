import type { Protocol } from '@/lib/model/broker-terms'
import { type Json, withoutUndefined } from '@/lib/model/json'
import type { Channel, ChannelEntry } from '@/lib/model/kinds/channel'
import { groupBy } from '@/lib/model/list-map'
import { countsOf } from '@/lib/model/tally'
import type { Entry } from '@/lib/model/topology'
import { toName } from '../names'
import { asScalar, asText } from './exact-json'
import { type Endpoint, impliedAddress, type Manifest, mergedValue, type Message, ownValue } from './manifest'
import { type Namer } from './namer'
import type { Bindings, Carriage } from './slots'
import { PROTOCOL_TERMS, SPELLINGS, type Spellings } from './vocabulary'

export interface ImportedChannel {
  resource: Channel
  carriages: [Carriage, ...Carriage[]]
  /** The message behind each item of `events` and of `messages`, and the endpoint that carries it. */
  places: Record<'events' | 'messages', Carried[]>
}

interface Carried {
  message: Message
  endpoint: Endpoint
  entry: Entry
}

type Known = Pick<Bindings, 'events' | 'schemas'>

function addressOf(endpoint: Endpoint): string | undefined {
  const written = endpoint.protocol && ownValue(endpoint, PROTOCOL_TERMS[endpoint.protocol].endpointAddress)
  return asText(written) || impliedAddress(endpoint)
}

function entryFor(manifest: Manifest, endpoint: Endpoint, message: Message, { events, schemas }: Known): Entry {
  const { protocol } = endpoint
  const event = events.get(message.pointer)
  const option = (wanted: Protocol, spellings: Spellings): Json | undefined =>
    protocol === wanted ? (mergedValue(message, spellings) ?? ownValue(endpoint, spellings)) : undefined
  const subject = asText(mergedValue(message, SPELLINGS.subject))
  const schema = schemas.get(manifest.schemaOf(message)?.pointer ?? '')?.name
  const choice = <Value extends Json>(name: 'qos' | 'retain', allowed: readonly Value[]): Value | undefined => {
    const written = option('mqtt', SPELLINGS[name]) ?? undefined
    const value = allowed.find((candidate) => candidate === asScalar(written))
    if (written !== undefined && value === undefined) {
      const text = `The ${name} of ${message.id} is not one of ${allowed.join(', ')}, so the catalog has none.`
      manifest.flaws.push({
        rule: 'xregistry/malformed',
        pointer: `${message.pointer}/protocoloptions/${name}`,
        message: text,
      })
    }
    return value
  }
  return {
    ...(event
      ? { event: event.name, subject: subject === event.subject ? undefined : subject }
      : { name: toName(message.id), description: asText(mergedValue(message, SPELLINGS.description)) }),
    key: asText(option('kafka', SPELLINGS.key)),
    schema: schema === event?.schema ? undefined : schema,
    address: protocol && asText(mergedValue(message, PROTOCOL_TERMS[protocol].messageAddress)),
    qos: choice('qos', [0, 1, 2] as const),
    retain: choice('retain', [true, false]),
  }
}

/** The most common key. An entry cannot override a key with none, so one entry without a key leaves the channel without. */
function sharedKey(carried: readonly Carried[], endpoint: Endpoint): string | undefined {
  if (carried.length === 0) return endpoint.protocol === 'kafka' ? asText(ownValue(endpoint, SPELLINGS.key)) : undefined
  const counts = countsOf(carried.map(({ entry }) => entry.key))
  return counts.has(undefined) ? undefined : [...counts].sort(([, first], [, second]) => second - first)[0]?.[0]
}

/** Real endpoints, and each group whose plain messages no endpoint carries. */
function carriers(manifest: Manifest, { events }: Known): Endpoint[] {
  const endpoints = [...manifest.endpoints.values()]
  const carried = new Set(endpoints.flatMap(({ messages }) => messages))
  const bases = new Set(Array.from(manifest.messages.values(), ({ base }) => base))
  const standIns = [...manifest.groups.keys()]
    .flatMap((pointer) => manifest.asEndpoint(pointer, (message) => !events.has(message.pointer)) ?? [])
    .filter(({ messages }) => messages.some((message) => !carried.has(message) && !bases.has(message)))
  return [...endpoints, ...standIns]
}

function flagFlaws({ flaws }: Manifest, endpoints: readonly Endpoint[], { events }: Known): void {
  for (const { id, pointer, protocol, body } of endpoints) {
    if (protocol || body.protocol === undefined) continue
    const message = `${id} uses ${JSON.stringify(body.protocol)}, which evseal does not know, so its channel has no protocol.`
    flaws.push({ rule: 'xregistry/unknown-protocol', pointer: `${pointer}/protocol`, message })
  }
  for (const { id, pointer } of new Set(endpoints.flatMap(({ messages }) => messages))) {
    const message = `${id} has no CloudEvents type, so it is a plain message of its channel and not an event.`
    if (!events.has(pointer)) flaws.push({ rule: 'xregistry/untyped-message', pointer, message })
  }
}

/** One channel for each Kafka topic, and for each other endpoint. */
export function readChannels(
  manifest: Manifest,
  known: Known,
  namer: Namer,
  brokers: Partial<Record<Protocol, string>>,
): ImportedChannel[] {
  const all = carriers(manifest, known)
  flagFlaws(manifest, all, known)
  const topicOf = (endpoint: Endpoint): string | undefined =>
    endpoint.protocol === 'kafka' ? addressOf(endpoint) : undefined
  // Topics come first, since a topic has the better claim to its name.
  const ordered = all.toSorted((first, second) => Number(!topicOf(first)) - Number(!topicOf(second)))
  const sharing = groupBy(ordered, (endpoint) => topicOf(endpoint) ?? endpoint)

  return Array.from(sharing.values(), ([first, ...others]) => {
    const byMessage = new Map<Message, Carried>()
    for (const endpoint of [first, ...others]) {
      for (const message of endpoint.messages) {
        if (!byMessage.has(message))
          byMessage.set(message, { message, endpoint, entry: entryFor(manifest, endpoint, message, known) })
      }
    }
    const carried = [...byMessage.values()]
    const key = sharedKey(carried, first)
    const labelOf = ({ entry }: Carried): string => `${entry.event}\n${entry.name}`
    const repeats = countsOf(carried.map(labelOf))
    for (const item of carried) {
      const xregistry = repeats.get(labelOf(item)) === 1 ? undefined : { message: item.message.pointer }
      item.entry = withoutUndefined({
        ...item.entry,
        key: item.entry.key === key ? undefined : item.entry.key,
        xregistry,
      })
    }

    const places = {
      events: carried.filter(({ entry }) => entry.event !== undefined),
      messages: carried.filter(({ entry }) => entry.event === undefined),
    }
    const events = places.events
      .map(({ entry }) => entry as ChannelEntry)
      .map((entry) => (Object.keys(entry).length > 1 ? entry : entry.event))
    const name = namer.name('Channel', [topicOf(first) ?? first.id])
    const address = addressOf(first)
    const { protocol } = first
    const resource = namer.resource<'Channel'>({
      kind: 'Channel',
      name,
      description: asText(first.body.description),
      broker: namer.published.get('Channel', name)?.broker ?? (protocol && brokers[protocol]),
      protocol,
      address: address === name ? undefined : address,
      events: events.length > 0 ? events : undefined,
      messages:
        places.messages.length > 0 ? (places.messages.map(({ entry }) => entry) as Channel['messages']) : undefined,
      ...(protocol === 'kafka' && { key }),
    })
    const carriageOf = (endpoint: Endpoint): Carriage => ({
      endpoint,
      channel: resource,
      entries: new Map(endpoint.messages.map((message) => [message.pointer, byMessage.get(message)?.entry ?? {}])),
    })
    return { resource, places, carriages: [carriageOf(first), ...others.map(carriageOf)] }
  })
}
