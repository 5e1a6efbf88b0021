import type { Protocol } from '@/lib/model/broker-terms'
import type { Catalog } from '@/lib/model/catalog'
import type { ReadResource } from '@/lib/model/catalog-input'
import { isSame } from '@/lib/model/digest'
import { toMilliseconds } from '@/lib/model/duration'
import type { Channel, ChannelEntry } from '@/lib/model/kinds/channel'
import { allEntriesOf, entriesOf, producersOf, topicNameOf, type Entry } from '@/lib/model/topology'
import { Claims, Index, located, over, putFirst } from './claims'
import type { ApiChannel, ApiDocument } from './document'
import type { ApiMessage } from './message'
import type { Part } from './part'
import { brokersOf, channelsUsedBy, eventsOf } from './usage'

export interface ChannelView {
  channel: ApiChannel
  document: ApiDocument
}

/** What each document says of a channel, by its name. Those that send to it come first. */
export type ChannelViews = Map<string, [ChannelView, ...ChannelView[]]>

const UNITS = ['y', 'd', 'h', 'm', 's', 'ms']
const PROTOCOL_BINDINGS = { kafka: 'kafka', mqtt: 'mqtt', amqp: 'amqp', nats: 'nats', ws: 'websocket' } as const

const brokersIn = ({ servers }: ApiChannel): string[] => servers.flatMap(({ name }) => name ?? [])

/** A document that names no server may mean any. */
const overlap = (first: string[], second: string[]): boolean =>
  first.length === 0 || second.length === 0 || first.some((name) => second.includes(name))

/** One address on one broker is one Channel. Each of the documents' channels is given its name. */
export function nameChannels(documents: readonly ApiDocument[], published: Catalog): ChannelViews {
  const claims = new Claims<ChannelView>('Channel', published)
  const [publishedAt, claimedAt] = [new Index<Channel>(), new Index<string>()]
  for (const channel of published.all('Channel')) {
    publishedAt.add(topicNameOf(channel), channel)
    for (const { address } of allEntriesOf(channel)) publishedAt.add(address, channel)
  }

  const views = documents.flatMap((document) => {
    const used = new Set(channelsUsedBy(published, document))
    return document.channels.map((channel) => ({ channel, document, used }))
  })
  const onServersFirst = putFirst(views, ({ channel }) => channel.servers.length)
  for (const view of putFirst(onServersFirst, ({ channel }) => channel.name)) {
    const { channel, document, used } = view
    const { address, hints } = channel
    const brokers = brokersIn(channel)
    const own = `${document.name}.${address || channel.id}`
    const alike = publishedAt
      .get(address)
      .filter((held) => (address ? used.has(held) || overlap(brokersOf(held), brokers) : held.name === own))
    channel.name = claims.add(view, {
      known: [
        channel.name,
        ...putFirst(alike, (held) => used.has(held)).map(({ name }) => name),
        ...claimedAt.get(address),
      ],
      fresh: address ? [address, own] : [own],
      joins: ([first]) => {
        if (!first || (hints.name !== undefined && hints.name === first.channel.hints.name)) return true
        if (alike.some(({ name }) => name === first.channel.name)) return true
        return address !== '' && first.channel.address === address && overlap(brokersIn(first.channel), brokers)
      },
    })
    if (address) claimedAt.add(address, channel.name)
  }

  const sent = new Set(
    documents.flatMap(({ uses, isService }) =>
      uses.flatMap((use) => (isService && use.action === 'send' ? use.channel : [])),
    ),
  )
  const ordered = Array.from(claims.holders, ([name, all]) => [name, putFirst(all, ({ channel }) => sent.has(channel))])
  return new Map(ordered as Iterable<[string, [ChannelView]]>)
}

function retentionOf(milliseconds: number | undefined, before: string | undefined): string | undefined {
  if (milliseconds === undefined) return undefined
  const length = milliseconds < 0 ? Infinity : milliseconds
  if (before && Math.round(toMilliseconds(before)) === length) return before
  const unit = UNITS.find((known) => length % toMilliseconds(`1${known}`) === 0)
  return unit ? `${length / toMilliseconds(`1${unit}`)}${unit}` : 'forever'
}

function topicSettings(kafka: Part, before: Channel | undefined): Partial<Channel> {
  const positive = ({ integer = 0 }: Part): number | undefined => (integer > 0 ? integer : undefined)
  const configuration = kafka.get('topicConfiguration')
  const [count, factor] = [positive(kafka.get('partitions')), positive(kafka.get('replicas'))]
  // Where nothing says otherwise, Kafka's own default holds.
  const minInSync = positive(configuration.get('min.insync.replicas')) ?? before?.replication?.minInSync ?? 1
  const policy = String(configuration.get('cleanup.policy').value)
  return {
    partitions: count === undefined ? undefined : { ...before?.partitions, count },
    replication: factor === undefined ? undefined : { factor, minInSync },
    retention: retentionOf(configuration.get('retention.ms').integer, before?.retention),
    cleanup: (['compact', 'delete'].filter((word) => policy.includes(word)).join() || undefined) as Channel['cleanup'],
  }
}

/** The first document to state a setting wins. */
function agreedSettings(channels: ApiChannel[], before: Channel | undefined): Partial<Channel> {
  const agreed = new Map<string, unknown>()
  for (const { part, name } of channels) {
    const kafka = part.get('bindings', 'kafka')
    for (const [key, value] of Object.entries(topicSettings(kafka, before))) {
      if (agreed.get(key) === undefined) agreed.set(key, value)
      if (value === undefined || isSame(agreed.get(key), value)) continue
      const message = `Another document gives ${name} a different ${key} setting, which the catalog holds.`
      kafka.flag('warning', message, 'Make the two agree.', 'asyncapi/conflict')
    }
  }
  return Object.fromEntries(agreed)
}

export interface ChannelContext {
  published: Catalog
  views: ChannelViews
  /** The Schema of a message's payload. */
  schemaOf(message: ApiMessage): string | undefined
  brokers: Partial<Record<Protocol, string>>
}

/** A document shows only the messages that its service uses, so one goes only when its last producer drops it. */
function isDropped(published: Catalog, name: string, event: string, views: ChannelView[]): boolean {
  const producers = producersOf(published, name).filter(({ production }) =>
    eventsOf(published.get('Channel', name), production).includes(event),
  )
  const isHere = (service: string): boolean =>
    views.some(({ document }) => document.isService && document.name === service)
  return producers.length > 0 && producers.every(({ service }) => isHere(service.name))
}

const entryOf = ({ address }: ApiChannel, { name, hints }: ApiMessage): Entry =>
  hints.isEvent === false ? { name, address } : { event: name, address }

function entriesIn(channel: Channel, views: ChannelView[], { published, schemaOf }: ChannelContext): Entry[] {
  const before = allEntriesOf(channel)
  const identity = ({ event, name, address }: Entry): string => JSON.stringify([event, name, address ?? usual])
  const usual = topicNameOf(channel)
  const earlier = new Map(before.map((entry) => [identity(entry), entry]))
  const said = new Map<string, Entry>()
  for (const { channel: view, document } of views) {
    for (const message of view.messages) {
      const { hints, event } = message
      const isEvent = hints.isEvent !== false
      const named = entryOf(view, message)
      const old = earlier.get(identity(named))
      const uses = document.uses.filter((use) => use.channel === view && use.messages.includes(message))
      const use = uses.find(({ action }) => action === 'send') ?? uses[0]
      // A subscriber's QoS is its own affair, so it only fills a gap.
      const delivery = { qos: use?.qos, retain: use?.retain }
      const isSubscriber = document.isService && use?.action !== 'send'
      const entry = over<Entry>(old, {
        ...named,
        ...(isSubscriber ? over(delivery, { qos: old?.qos, retain: old?.retain }) : delivery),
        address: view.address === usual ? undefined : view.address,
        key: message.key === (old?.key ?? channel.key) ? undefined : message.key,
        schema: !isEvent || old?.schema || hints.overrides?.includes('schema') ? schemaOf(message) : undefined,
        subject: hints.overrides?.includes('subject') ? event.subject : undefined,
        description: isEvent ? undefined : event.description,
      })
      if (!said.has(identity(entry))) said.set(identity(entry), entry)
    }
  }
  const kept = before.flatMap((entry) => {
    const now = said.get(identity(entry))
    if (now) return earlier.get(identity(entry)) === entry ? now : entry
    return entry.event !== undefined && isDropped(published, channel.name, entry.event, views) ? [] : entry
  })
  const listed = putFirst(views, ({ document }) => document.isWholeChannel).flatMap((view) =>
    Array.from(view.channel.messages, (message) => identity(entryOf(view.channel, message))),
  )
  return [...kept, ...[...new Set(listed)].flatMap((key) => (earlier.has(key) ? [] : (said.get(key) ?? [])))]
}

function withEntries(channel: Channel, entries: Entry[]): Channel {
  const events = entries.filter((entry): entry is ChannelEntry => entry.event !== undefined)
  const messages = entries.filter((entry) => entry.event === undefined) as Channel['messages'] & object
  const brief = events.map((entry) => (Object.keys(entry).length === 1 ? entry.event : entry))
  return over(channel, {
    ...channel,
    events: isSame(entriesOf(channel), events) ? undefined : brief,
    messages: messages.length > 0 ? messages : undefined,
  })
}

export function readChannel(
  name: string,
  views: [ChannelView, ...ChannelView[]],
  context: ChannelContext,
): ReadResource {
  const before = context.published.get('Channel', name)
  const channels = views.map(({ channel }) => channel)
  const [{ channel: first }] = views
  const routes = new Set(before ? allEntriesOf(before).map(({ address }) => address) : [])
  const whole = channels.filter(({ hints, address }) => !hints.isRoute && !routes.has(address))
  const usual = before?.address ?? name
  const address = whole.map((view) => view.address).find((said) => said !== usual)

  // A published channel stays on its brokers while the documents still name one of them.
  const [named, held] = [channels.flatMap(brokersIn), before ? brokersOf(before) : []]
  const [broker, ...alternates] = new Set(overlap(held, named) ? [...held, ...named] : named)
  const bound = Object.entries(PROTOCOL_BINDINGS).find(([key]) => first.part.get('bindings', key).isMapping)?.[1]
  const protocol = broker === undefined ? bound : undefined

  const primary = channels.map(({ hints }) => hints.deadLettersOf).find(Boolean)
  const hasPrimary = primary !== undefined && (context.views.has(primary) || context.published.get('Channel', primary))
  const inherits = hasPrimary && channels.some(({ hints }) => hints.inherits)
  const messages = inherits ? [] : channels.flatMap((view) => [...view.messages])
  const keys = new Set(messages.map(({ key }) => key))
  const hasOwnKeys = before && allEntriesOf(before).some((entry) => entry.key !== undefined)
  const isWholeView = !before || allEntriesOf(before).length <= new Set(messages.map((message) => message.name)).size
  const description = channels.map(({ part }) => part.get('description').text ?? part.get('summary').text).find(Boolean)

  const { alternateBrokers: _, ...unsaid } = before ?? ({} as Partial<Channel>)
  const channel = over<Channel>(unsaid, {
    kind: 'Channel',
    name,
    broker: broker ?? (protocol && context.brokers[protocol]),
    alternateBrokers: alternates.length > 0 ? alternates : undefined,
    protocol,
    address,
    deadLettersOf: hasPrimary ? primary : undefined,
    key: keys.size === 1 && !hasOwnKeys && isWholeView ? [...keys][0] : undefined,
    subjectNaming: messages.map(({ subjectNaming }) => subjectNaming).find(Boolean),
    description,
    ...agreedSettings(channels, before),
  })
  const resource = inherits ? channel : withEntries(channel, entriesIn(channel, views, context))
  return located(resource, (key, pointer) => {
    const event = key === 'events' ? entriesOf(resource)[Number(pointer.split('/')[2])]?.event : undefined
    const message = event === undefined ? undefined : messages.find((carried) => carried.name === event)
    const isSetting = ['partitions', 'replication', 'retention', 'cleanup'].includes(key)
    return (message?.part ?? (isSetting ? first.part.get('bindings', 'kafka') : first.part)).place
  })
}
