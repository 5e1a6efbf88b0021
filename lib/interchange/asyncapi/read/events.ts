import { Catalog } from '@/lib/model/catalog'
import type { ReadResource } from '@/lib/model/catalog-input'
import { contentTypeOf } from '@/lib/model/content-type'
import { isSame } from '@/lib/model/digest'
import type { Event } from '@/lib/model/kinds/event'
import { channelsOfEvent, producersOf } from '@/lib/model/topology'
import { isExportable } from '../components'
import { Claims, Index, located, over, putFirst } from './claims'
import type { ApiDocument } from './document'
import type { ApiMessage } from './message'
import { identityOfText } from './payload'
import { Schemas } from './schemas'
import { eventsOf, eventsUsedBy } from './usage'

interface Mention {
  message: ApiMessage
  document: ApiDocument
  channels: Set<string | undefined>
  /** A service that only receives a message has a copy of it, which may be old or partial. */
  isCopy: boolean
}

function mentionsIn(document: ApiDocument): Mention[] {
  const used = new Set(document.uses.flatMap(({ messages }) => messages))
  const sent = new Set(
    document.uses.flatMap((use) => (use.action === 'send' && !use.deadLettersOf ? use.messages : [])),
  )
  const mentions = new Map<ApiMessage, Mention>()
  for (const { name, messages } of document.channels) {
    for (const message of messages) {
      const isCopy = document.isService && used.has(message) && !sent.has(message)
      if (!mentions.get(message)?.channels.add(name)) {
        mentions.set(message, { message, document, channels: new Set([name]), isCopy })
      }
    }
  }
  return [...mentions.values()]
}

function payloadOf(catalog: Catalog, event: string | undefined): string | undefined {
  const schema = catalog.get('Schema', catalog.get('Event', event)?.schema)
  return schema && identityOfText(schema)
}

function producersOfEvent(catalog: Catalog, event: string | undefined): string[] {
  if (event === undefined) return []
  return channelsOfEvent(catalog, event).flatMap((channel) =>
    producersOf(catalog, channel.name)
      .filter(({ production }) => eventsOf(channel, production).includes(event))
      .map(({ service }) => service.name),
  )
}

function isSameEvent(mention: Mention, first: Mention, published: Catalog): boolean {
  const [{ message }, { message: other }] = [mention, first]
  const isAlike = message.payload?.identity === other.payload?.identity
  if (message.hints.name !== undefined && message.hints.name === other.hints.name) return true
  if (message.event.type && other.event.type && message.event.type !== other.event.type) return false
  if (mention.document === first.document) return isAlike && message.label === other.label
  const meets = [...mention.channels].some((channel) => first.channels.has(channel))
  if (isAlike || (message.payload && !mention.isCopy)) return isAlike
  // Where nobody is known to send it, two receivers that differ may mean two events, and neither payload is dropped.
  const hasOriginal = !message.payload || !first.isCopy || producersOfEvent(published, other.name).length > 0
  return message.event.type !== undefined || (meets && hasOriginal)
}

/** The published events that a message may be, best first. */
function publishedAs({ message, document, channels }: Mention, fresh: string[], around: Surroundings): string[] {
  const { published, ofType, used } = around
  const carried = new Set([...channels].flatMap((name) => eventsOf(published.get('Channel', name))))
  const isAlike = (name: string): boolean => payloadOf(published, name) === message.payload?.identity
  const named = [...new Set([...fresh, ...ofType.get(message.label)])].filter((name) => published.get('Event', name))
  const own = named.filter((name) => used.get(document)?.has(name))
  return [
    ...own.filter(isAlike),
    ...named.filter((name) => carried.has(name) && isAlike(name)),
    ...(message.isNamed ? [] : [...carried].filter((name) => message.payload && isAlike(name))),
    ...own.reverse(),
    ...named.filter(
      (name) =>
        carried.has(name) || isAlike(name) || message.event.type || channelsOfEvent(published, name).length === 0,
    ),
  ]
}

interface Surroundings {
  published: Catalog
  ofType: Index<string>
  used: Map<ApiDocument, Set<string>>
}

function nameEvents(
  documents: readonly ApiDocument[],
  published: Catalog,
): { holders: Claims<Mention>['holders']; all: Mention[] } {
  const claims = new Claims<Mention>('Event', published)
  const used = new Map(documents.map((document) => [document, eventsUsedBy(published, document)]))
  const around = { published, used, ofType: new Index<string>() }
  for (const { name, type } of published.all('Event')) around.ofType.add(type, name)
  const [byLabel, byCargo] = [new Index<string>(), new Index<string>()]

  const all = documents.flatMap(mentionsIn)
  // The first to claim a name defines the event, so an edit that some sender has made is the one that is judged.
  const order: ((mention: Mention) => unknown)[] = [
    ({ message }) => message.payload && !message.hints.overrides,
    ({ document }) => document.isService,
    ({ message }) => message.isNamed,
    ({ message }) => message.name,
    ({ message }) => message.isEdited,
    ({ isCopy }) => !isCopy,
  ]
  for (const mention of order.reduce(putFirst, all)) {
    const { message, document, channels } = mention
    if (message.hints.isEvent === false) {
      message.name ??= message.label
      continue
    }
    const fresh = [message.label, `${document.name}.${message.label}`]
    const cargoes = Array.from(channels, (channel) => `${channel}\n${message.payload?.identity}`)
    const twins = message.isNamed || !message.payload ? [] : cargoes.flatMap((cargo) => byCargo.get(cargo))
    message.name = claims.add(mention, {
      known: [message.name, ...publishedAs(mention, fresh, around), ...byLabel.get(message.label), ...twins],
      fresh,
      joins: (holders) =>
        holders.every(
          (held, index) => (index > 0 && held.document !== document) || isSameEvent(mention, held, published),
        ),
    })
    byLabel.add(message.label, message.name)
    for (const cargo of cargoes) byCargo.add(cargo, message.name)
  }
  return { holders: claims.holders, all }
}

function eventOf(
  name: string,
  { event, hints, isDeprecated, payload }: ApiMessage,
  before: Event | undefined,
  schema?: string,
): Event {
  const own = over<Event>(before, {
    kind: 'Event',
    name,
    ...event,
    type: event.type === (before?.type ?? name) ? undefined : event.type,
    subject: hints.overrides?.includes('subject') ? undefined : event.subject,
    schema,
    contentType: undefined,
    examples: undefined,
    lifecycle: isDeprecated && before?.lifecycle !== 'retired' ? 'deprecated' : undefined,
  })
  if (hints.overrides?.includes('schema')) return own
  const exportable = before?.examples?.filter(({ data }) => isExportable(data) && data !== null)
  const usual = contentTypeOf(
    Catalog.of(payload && schema ? [{ kind: 'Schema', name: schema, format: payload.format, text: '' }] : []),
    own,
  )
  return over(own, {
    ...own,
    contentType: event.contentType === usual ? undefined : event.contentType,
    examples: isSame(exportable, event.examples) ? undefined : event.examples,
  })
}

/** Each message is given its Event's name. Returns the Events with their Schemas. */
export function readEvents(
  documents: readonly ApiDocument[],
  published: Catalog,
): { resources: ReadResource[]; schemaOf(message: ApiMessage): string | undefined } {
  const { holders, all } = nameEvents(documents, published)
  const schemas = new Schemas(published)
  const schemaNames = new Map<ApiMessage, string | undefined>()
  const services = new Set(documents.flatMap(({ isService, name }) => (isService ? name : [])))

  const events = Array.from(holders, ([name, mentions]) => {
    const before = published.get('Event', name)
    const own = mentions.filter(({ message }) => !message.hints.overrides?.includes('schema'))
    const [{ message, isCopy } = mentions[0]] = own
    const keeps =
      before?.schema !== undefined &&
      isCopy &&
      producersOfEvent(published, name).some((service) => !services.has(service))
    const schema =
      own.length === 0
        ? undefined
        : keeps
          ? schemas.keep(before.schema, message)
          : schemas.add(message, name, before?.schema)
    const identity = keeps ? payloadOf(published, name) : message.payload?.identity
    for (const { message: mentioned } of own) {
      schemaNames.set(mentioned, schema)
      if (mentioned.payload && mentioned.payload.identity !== identity) {
        const sentence = `This payload differs from the one that the catalog holds for ${name}.`
        mentioned.part.get('payload').flag('warning', sentence, 'Refer to one schema from both.', 'asyncapi/conflict')
      }
    }
    const event = keeps ? before : eventOf(name, message, before, schema)
    return located(event, (key, pointer) => {
      const { part } = message
      const example = key === 'examples' ? part.get('examples').items()[Number(pointer.split('/')[2])] : undefined
      return (example ?? part.get({ schema: 'payload', source: 'headers', subject: 'headers' }[key] ?? key)).place
    })
  })
  for (const { message } of all) {
    if (!schemaNames.has(message)) schemaNames.set(message, schemas.add(message, message.name ?? message.label))
  }
  return { resources: [...schemas.resources(), ...events], schemaOf: (message) => schemaNames.get(message) }
}
