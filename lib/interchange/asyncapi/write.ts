import { schemaSource } from '@/lib/formats/catalog-schemas'
import type { Catalog } from '@/lib/model/catalog'
import { contentTypeOf } from '@/lib/model/content-type'
import { digestOf } from '@/lib/model/digest'
import type { JsonObject } from '@/lib/model/json'
import type { ResourceKey } from '@/lib/model/keys'
import type { Broker } from '@/lib/model/kinds/broker'
import type { Channel } from '@/lib/model/kinds/channel'
import { allEntriesOf, protocolOf, type Entry } from '@/lib/model/topology'
import { channelBindings, messageBindings, operationBindings } from './bindings'
import { cloudEventsHeaders } from './cloudevents-headers'
import { compact, Section } from './components'
import { HINTS } from './hints'
import { addPayload, digestAsRead, examplesOf, originalsOf } from './payloads'
import { brokersOf } from './read/usage'
import { addressOf, type Route, routesOf } from './routes'
import { securitySchemesOf, serverOf } from './servers'
import { type Traffic, trafficOf } from './traffic'

export interface AsyncApiExport {
  document: JsonObject
  /** While either list has a name, the document says less than a client needs to connect safely. */
  brokersWithoutSecurity: string[]
  channelsWithoutBroker: string[]
}

interface WrittenChannel {
  id: string
  $ref: string
  messages: JsonObject
}

interface WrittenPayload {
  payload: JsonObject
  digest?: string
}

function once<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make())
  return known.get(key) as Value
}

class DocumentWriter {
  readonly brokersWithoutSecurity: string[] = []
  readonly channelsWithoutBroker = new Set<string>()
  private readonly servers = new Section('/servers')
  private readonly channels = new Section('/channels')
  private readonly operations = new Section('/operations')
  private readonly messages = new Section('/components/messages')
  private readonly schemas = new Section('/components/schemas')
  private readonly securitySchemes = new Section('/components/securitySchemes')
  private readonly writtenServers = new Map<Broker, string>()
  private readonly writtenChannels = new Map<string, WrittenChannel>()
  private readonly writtenMessages = new Map<string, { id: string; $ref: string }>()
  readonly writtenPayloads = new Map<string, WrittenPayload | undefined>()

  constructor(private readonly catalog: Catalog) {}

  addOperations({ action, channel, events, service, group, deadLettersOf }: Traffic): void {
    for (const route of routesOf(this.catalog, channel, events)) {
      const written = once(this.writtenChannels, `${channel.name}\n${route.address}`, () =>
        this.addChannel(channel, route),
      )
      const messages = route.entries.map((entry) => this.addMessage(channel, entry))
      for (const { id, $ref } of messages) written.messages[id] = { $ref }
      const verb = action === 'send' ? 'sends to' : 'receives from'
      const operation = compact({
        action,
        channel: { $ref: written.$ref },
        summary: service && `${service} ${verb} ${channel.name}.`,
        messages: [...new Set(messages)].map(({ id }) => ({ $ref: `${written.$ref}/messages/${id}` })),
        bindings: operationBindings(protocolOf(this.catalog, channel), route, group),
        [HINTS]: deadLettersOf && { deadLettersOf },
      })
      this.operations.add([service, action, written.id].filter(Boolean).join('.'), operation)
    }
  }

  body(): JsonObject {
    const [messages, schemas, securitySchemes] = [this.messages, this.schemas, this.securitySchemes].map((section) =>
      section.toJson(),
    )
    return compact({
      servers: this.servers.toJson(),
      channels: this.channels.toJson(),
      operations: this.operations.toJson(),
      components: compact({ messages, schemas, securitySchemes }),
    })
  }

  private addPayload(name: string): WrittenPayload | undefined {
    const { catalog, schemas } = this
    const first = schemas.ids.length
    const [source, payload] = [schemaSource(catalog, name), addPayload(catalog, name, schemas)]
    if (!source || !payload) return undefined
    return { payload, digest: digestAsRead(source, schemas.ids.slice(first), payload, schemas) }
  }

  private addServer(broker: Broker): string {
    const schemes = securitySchemesOf(broker).map((scheme) => this.securitySchemes.add(broker.name, scheme).$ref)
    if (schemes.length === 0) this.brokersWithoutSecurity.push(broker.name)
    return this.servers.add(broker.name, serverOf(broker, schemes)).$ref
  }

  private addChannel(channel: Channel, { address }: Route): WrittenChannel {
    const { name, deadLettersOf } = channel
    const servers = brokersOf(channel)
      .flatMap((broker) => this.catalog.get('Broker', broker) ?? [])
      .map((broker) => ({ $ref: once(this.writtenServers, broker, () => this.addServer(broker)) }))
    if (!this.catalog.get('Broker', channel.broker)) this.channelsWithoutBroker.add(channel.name)
    const messages = {}
    const written = compact({
      title: channel.name,
      description: channel.description,
      ...addressOf(address),
      servers: servers.length > 0 ? servers : undefined,
      messages,
      bindings: channelBindings(protocolOf(this.catalog, channel), channel, address),
      [HINTS]: compact({
        name,
        address,
        isRoute: address !== (channel.address ?? name) || undefined,
        deadLettersOf,
        inherits: (deadLettersOf !== undefined && allEntriesOf(channel).length === 0) || undefined,
      }),
    })
    return { ...this.channels.add(channel.name, written), messages }
  }

  private addMessage(channel: Channel, entry: Entry): { id: string; $ref: string } {
    const { catalog } = this
    const event = catalog.get('Event', entry.event)
    const name = entry.event ?? entry.name ?? ''
    const protocol = protocolOf(catalog, channel)
    const schema = entry.schema ?? event?.schema
    const examples = examplesOf(catalog, schema, schema === event?.schema ? event?.examples : undefined)
    const { payload, digest } = (schema && once(this.writtenPayloads, schema, () => this.addPayload(schema))) || {}
    const overrides = (['schema', 'subject'] as const).filter((key) => event && entry[key] !== undefined)
    const message = compact({
      name: event?.type ?? name,
      description: event?.description ?? entry.description,
      contentType: contentTypeOf(catalog, { ...event, kind: 'Event', name, schema }),
      headers: event && cloudEventsHeaders(protocol, event, entry.subject ?? event.subject),
      payload,
      bindings: messageBindings(protocol, channel, entry.key ?? channel.key),
      examples: examples.length > 0 ? examples : undefined,
      deprecated: event?.lifecycle === 'deprecated' || undefined,
      [HINTS]: compact({
        name,
        isEvent: entry.event === undefined ? false : undefined,
        overrides: overrides.length > 0 ? overrides : undefined,
        schema: payload && schema,
        digest,
      }),
    })
    return once(this.writtenMessages, JSON.stringify(message), () => this.messages.add(name, message))
  }
}

/** One self-contained document for an Event, a Channel, a Service or a Domain. Undefined where there is no channel. */
export function asyncApiDocument(catalog: Catalog, key: ResourceKey): AsyncApiExport | undefined {
  const resource = catalog.byKey(key)
  const traffic = resource ? trafficOf(catalog, resource) : []
  if (!resource || traffic.length === 0) return undefined

  const writer = new DocumentWriter(catalog)
  for (const use of traffic) writer.addOperations(use)
  const body = writer.body()
  // A resource has no version number that covers all that it names, so the content stands for one.
  const info = compact({ title: resource.name, version: digestOf(body).slice(0, 8), description: resource.description })
  const schemas = originalsOf(catalog, writer.writtenPayloads.keys()).map(compact)
  return {
    document: { asyncapi: '3.0.0', info, ...body, [HINTS]: { kind: resource.kind, schemas } },
    brokersWithoutSecurity: writer.brokersWithoutSecurity,
    channelsWithoutBroker: [...writer.channelsWithoutBroker],
  }
}
