import type { Catalog } from '@/lib/model/catalog'
import { fromPointer, isJsonObject, type JsonObject } from '@/lib/model/json'
import type { Channel } from '@/lib/model/kinds/channel'
import type { Event } from '@/lib/model/kinds/event'
import type { Schema } from '@/lib/model/kinds/schema'
import type { Source } from '@/lib/model/kinds/source'
import type { ManifestOrigin } from '@/lib/model/kinds/xregistry-origin'
import type { Resource } from '@/lib/model/resource'
import { protocolOf } from '@/lib/model/topology'
import { allEntriesOf, type Entry } from '../channel-entries'
import { toName } from '../names'
import { Draft } from './draft'
import { parseExact, setAt, stringifyExact, valueAt } from './exact-json'
import { type Endpoint, Manifest, type Message } from './manifest'
import { fillSlots } from './slots'
import { FORMAT_TERMS, HELD, PROTOCOL_TERMS, SPELLINGS } from './vocabulary'
import { writeVersions } from './write-schema'

const SPEC_VERSION = '1.0-rc4'
const CLOUDEVENTS = 'CloudEvents/1.0'

/** An endpoint of the stored manifest, or a new one, on its way to carrying what its channel does. */
interface Route {
  endpoint: Endpoint
  channel: Channel
  entries: Map<string, Entry>
  /** Entries that need a new message, each with the message to derive it from. */
  additions: { entry: Entry; base?: string }[]
}

/** Brings a stored manifest's structure in line with the catalog, and then fills in the values. */
export class ManifestWriter {
  /** What the manifest holds. It takes in all that its resources name, so that it stands alone. */
  readonly written = new Set<Resource>()
  private readonly draft: Draft
  private readonly stored: Manifest
  private readonly origin: Partial<ManifestOrigin>
  private readonly events = new Map<string, Event>()
  private readonly homes = new Map<string, string>()
  private readonly schemas = new Map<string, Schema>()
  private readonly schemaPlaces = new Map<string, string>()
  private readonly routes: Route[] = []
  private readonly doomed = new Set<string>()

  constructor(
    private readonly catalog: Catalog,
    private readonly source?: Source,
  ) {
    const document = source?.xregistry && parseExact(source.xregistry.document)
    this.origin = source?.xregistry ?? {}
    this.draft = new Draft(isJsonObject(document) ? document : { specversion: SPEC_VERSION })
    this.stored = new Manifest(this.draft.document)
    this.bindSchemas()
    this.bindEvents()
    this.bindChannels()
  }

  addSchema(name: string | undefined, twinOf?: string): void {
    const schema = this.catalog.get('Schema', name)
    if (!schema || this.schemaPlaces.has(schema.name)) return
    const twinId = fromPointer(this.schemaPlaces.get(twinOf ?? '') ?? '')[3]
    const groupId = twinId ? `schemas.${FORMAT_TERMS[schema.format].suffix}` : 'schemas'
    const body = {}
    const pointer = this.draft.add(['schemagroups', groupId, 'schemas'], twinId ?? schema.name, body)
    writeVersions({ id: '', groupId, pointer, body, isInline: false }, [], this.catalog.versionsOf(schema.name))
    this.schemas.set(pointer, schema)
    this.schemaPlaces.set(schema.name, pointer)
    this.written.add(schema)
  }

  /** Returns the pointer of the message that defines the event. */
  addEvent(event: Event): string {
    return this.homes.get(event.name) ?? this.addHome(event, { envelope: CLOUDEVENTS })
  }

  addChannel(channel: Channel): void {
    const protocol = protocolOf(this.catalog, channel)
    const body: JsonObject = { usage: ['producer'] }
    if (protocol) {
      body.protocol = PROTOCOL_TERMS[protocol].label
      setAt(body, PROTOCOL_TERMS[protocol].endpointAddress[0] ?? [], HELD)
    }
    if (channel.events?.length && !channel.messages?.length) body.envelope = CLOUDEVENTS
    const pointer = this.draft.add(['endpoints'], channel.name, body)
    this.route(channel, [{ id: fromPointer(pointer)[1] ?? '', pointer, body, protocol, messages: [] }])
  }

  finish(): string {
    for (const route of this.routes) this.addMessages(route)
    this.removeDoomed()
    for (const event of new Set(this.events.values())) {
      this.addSchemaUnlessInline(event.schema)
      for (const twin of event.alternateSchemas ?? []) this.addSchema(twin, event.schema)
    }
    for (const { entries } of this.routes) for (const { schema } of entries.values()) this.addSchemaUnlessInline(schema)
    this.draft.dropEmptiedGroups()

    const manifest = new Manifest(this.draft.document)
    const carriages = this.routes.flatMap((route) => {
      const endpoint = this.endpointAt(manifest, route.endpoint.pointer)
      return endpoint ? [{ ...route, endpoint }] : []
    })
    const { events, schemas } = this
    const bindings = {
      description: this.source?.description,
      events,
      schemas,
      homes: new Set(this.homes.values()),
      carriages,
    }
    fillSlots(manifest, bindings, new Set(this.origin.unbound))
    return stringifyExact(manifest.document)
  }

  /** A schema that stands inside a message needs an entry only when another message is to name it. */
  private addSchemaUnlessInline(name: string | undefined): void {
    const schema = this.catalog.get('Schema', name)
    if (schema && !this.written.has(schema)) this.addSchema(name)
  }

  private endpointAt(manifest: Manifest, pointer: string): Endpoint | undefined {
    const isPlain = (message: Message): boolean =>
      !this.events.has(message.pointer) && !this.doomed.has(message.pointer)
    return manifest.endpoints.get(pointer) ?? manifest.asEndpoint(pointer, isPlain)
  }

  private bindSchemas(): void {
    const removed = new Set<string>()
    for (const { name, at, versions } of this.origin.schemas ?? []) {
      const [entry, schema] = [this.stored.schemas.get(at), this.catalog.get('Schema', name)]
      if (!entry) continue
      if (!schema) {
        removed.add(at)
        continue
      }
      writeVersions(entry, versions, this.catalog.versionsOf(name))
      this.schemas.set(at, schema)
      if (!entry.isInline) this.schemaPlaces.set(name, at)
      this.written.add(schema)
    }
    for (const message of this.stored.messages.values()) {
      const isHolder = this.stored.schemaHolderOf(message) === message
      if (!isHolder || !removed.has(this.stored.schemaOf(message)?.pointer ?? '')) continue
      for (const path of [...SPELLINGS.schema, ['dataschema'], ['dataschemaformat']])
        setAt(message.body, path, undefined)
    }
    for (const pointer of removed) if (!this.stored.messages.has(pointer)) this.draft.remove(pointer)
  }

  private bindEvents(): void {
    for (const { name, at } of this.origin.events ?? []) {
      const event = this.catalog.get('Event', name)
      const home = this.stored.messages.get(at[0] ?? '')
      for (const pointer of at) {
        if (event) this.events.set(pointer, event)
        else this.doomed.add(pointer)
      }
      if (!event || !home) continue
      this.homes.set(name, home.pointer)
      this.written.add(event)
      if ((event.group ?? home.group.id) !== home.group.id) this.moveHome(event, home)
    }
  }

  private addHome(event: Event, body: JsonObject): string {
    const group = event.group ?? event.domain ?? 'events'
    const groupId = this.stored.groups.has(`/messagegroups/${group}`) ? group : Draft.idOf(group)
    const pointer = this.draft.add(['messagegroups', groupId, 'messages'], event.type ?? event.name, body)
    this.events.set(pointer, event)
    this.homes.set(event.name, pointer)
    this.written.add(event)
    return pointer
  }

  /** The old message stays as a variant, since endpoints and other messages name it. */
  private moveHome(event: Event, home: Message): void {
    const { messageid: _id, ...attributes } = home.body
    const pointer = this.addHome(event, attributes)
    const inline = this.schemas.get(home.pointer)
    if (inline) this.schemas.set(pointer, inline)
    for (const key of Object.keys(attributes)) setAt(home.body, [key], undefined)
    home.body.basemessageuri = pointer
    home.base = undefined
  }

  private bindChannels(): void {
    const orphans: Message[] = []
    for (const { name, at } of this.origin.channels ?? []) {
      const channel = this.catalog.get('Channel', name)
      const endpoints = at.flatMap((pointer) => this.endpointAt(this.stored, pointer) ?? [])
      if (channel) this.route(channel, endpoints)
      for (const endpoint of channel ? [] : endpoints) {
        orphans.push(...endpoint.messages.filter((message) => this.leave(endpoint, message)))
        if (this.stored.endpoints.has(endpoint.pointer)) this.draft.remove(endpoint.pointer)
      }
    }

    const carried = new Set(this.routes.flatMap(({ entries }) => [...entries.keys()]))
    const isNeeded = ({ pointer }: Message): boolean =>
      carried.has(pointer) || this.homes.get(this.events.get(pointer)?.name ?? '') === pointer
    for (const message of orphans) if (!isNeeded(message)) this.doomed.add(message.pointer)
    for (const route of this.routes) {
      for (const message of route.endpoint.messages) {
        if (route.entries.has(message.pointer) || this.doomed.has(message.pointer)) continue
        this.leave(route.endpoint, message)
        if (isNeeded(message)) this.detach(route, message)
        else this.doomed.add(message.pointer)
      }
    }
  }

  /** An event that an endpoint itself defines needs another home when it leaves the endpoint. */
  private leave(endpoint: Endpoint, message: Message): true {
    const event = this.events.get(message.pointer)
    const isHome = event && this.homes.get(event.name) === message.pointer
    if (isHome && message.group.pointer === endpoint.pointer) this.moveHome(event, message)
    return true
  }

  /** The endpoint stops naming a group that has a message too many, and gets variants of the group's others. */
  private detach(route: Route, { group }: Message): void {
    Draft.unlinkGroup(route.endpoint.body, group.pointer)
    for (const { pointer } of this.stored.groups.get(group.pointer)?.messages ?? []) {
      const entry = route.entries.get(pointer)
      if (entry) route.additions.push({ entry, base: pointer })
      route.entries.delete(pointer)
    }
  }

  private route(channel: Channel, endpoints: readonly Endpoint[]): void {
    const all = allEntriesOf(channel)
    const pinned = new Map(all.map((entry) => [entry.xregistry?.message, entry]))
    const byLabel = new Map(
      all
        .filter(({ xregistry }) => !xregistry)
        .reverse()
        .map((entry) => [labelOf(entry), entry]),
    )
    const matched = new Map<Entry, string>()
    const routes = endpoints.map((endpoint): Route => {
      const entries = new Map<string, Entry>()
      for (const { pointer, id } of endpoint.messages) {
        const event = this.events.get(pointer)?.name
        const label = labelOf(event === undefined ? { name: toName(id) } : { event })
        const entry = [pinned.get(pointer), byLabel.get(label)].find((found) => found && labelOf(found) === label)
        if (!entry || this.doomed.has(pointer) || (matched.get(entry) ?? pointer) !== pointer) continue
        entries.set(pointer, entry)
        matched.set(entry, pointer)
      }
      const protocol = channel.protocol
      if (protocol && protocol !== endpoint.protocol) this.changeProtocol(endpoint, protocol)
      return { endpoint, channel, entries, additions: [] }
    })
    for (const entry of all) if (!matched.has(entry)) routes[0]?.additions.push({ entry })
    this.routes.push(...routes)
    if (routes.length > 0) this.written.add(channel)
  }

  private changeProtocol(endpoint: Endpoint, protocol: NonNullable<Channel['protocol']>): void {
    endpoint.body.protocol = PROTOCOL_TERMS[protocol].label
    endpoint.protocol = protocol
    setAt(endpoint.body, ['protocoloptions'], undefined)
    setAt(endpoint.body, PROTOCOL_TERMS[protocol].endpointAddress[0] ?? [], HELD)
  }

  private addMessages({ endpoint, entries, additions }: Route): void {
    const { body, protocol, pointer } = endpoint
    let group = pointer.startsWith('/messagegroups/') ? pointer : undefined
    for (const { entry, base } of additions) {
      const event = this.catalog.get('Event', entry.event)
      if (entry.event !== undefined && !event) continue
      const basemessageuri = base ?? (event && this.addEvent(event))
      if (!group) {
        group = this.draft.add(['messagegroups'], `${endpoint.id}.${protocol ?? 'messages'}`, {})
        body.messagegroups = [...[body.messagegroups ?? []].flat(), group]
      }
      const message = {
        ...(basemessageuri && { basemessageuri }),
        ...(protocol && { protocol: body.protocol ?? PROTOCOL_TERMS[protocol].label }),
      }
      const added = this.draft.add(
        [...fromPointer(group), 'messages'],
        entry.name ?? event?.type ?? entry.event ?? '',
        message,
      )
      if (event) this.events.set(added, event)
      entries.set(added, entry)
    }
  }

  private removeDoomed(): void {
    for (const message of this.stored.messages.values()) {
      if (this.doomed.has(message.pointer)) continue
      while (message.base && this.doomed.has(message.base.pointer)) Draft.absorbBase(message)
    }
    for (const pointer of this.doomed)
      if (valueAt(this.draft.document, fromPointer(pointer))) this.draft.remove(pointer)
  }
}

function labelOf({ event, name }: Entry): string {
  return event === undefined ? `message ${name}` : `event ${event}`
}
