import type { Protocol } from '@/lib/model/broker-terms'
import type { Catalog } from '@/lib/model/catalog'
import { fromPointer, type JsonObject, toPointer } from '@/lib/model/json'
import type { Channel } from '@/lib/model/kinds/channel'
import type { ManifestOrigin } from '@/lib/model/kinds/xregistry-origin'
import { allEntriesOf, protocolOf, type Entry } from '@/lib/model/topology'
import { toName } from '../names'
import { Draft } from './draft'
import { setAt } from './exact-json'
import { type Endpoint, findReferenced, type Manifest, type Message } from './manifest'
import type { Carriage } from './slots'
import { CLOUDEVENTS, HELD, PROTOCOL_TERMS } from './vocabulary'
import type { EventWriter } from './write-events'

/** An endpoint on its way to carrying what its channel does. */
interface Route extends Carriage {
  /** Entries that need a new message, each with the message to derive it from, if not the event's home. */
  additions: { entry: Entry; base?: string }[]
}

const labelOf = ({ event, name }: Entry): string => (event === undefined ? `message ${name}` : `event ${event}`)

function setProtocol(endpoint: Endpoint, protocol: Protocol): void {
  const { label, endpointAddress } = PROTOCOL_TERMS[protocol]
  endpoint.protocol = protocol
  endpoint.body.protocol = label
  endpoint.body.protocoloptions = {}
  setAt(endpoint.body, endpointAddress[0] ?? [], HELD)
}

function shapeForGenerators(body: JsonObject, channel: Channel, protocol: Protocol | undefined): void {
  if (protocol === 'kafka') body.protocoloptions = { options: body.protocoloptions ?? {} }
  // Nothing is sent to the name of a channel whose events each have a topic.
  if (protocol === 'mqtt' && !channel.address && allEntriesOf(channel).every(({ address }) => address))
    body.protocoloptions = {}
  if (body.envelope)
    body.envelopeoptions =
      protocol === 'kafka' ? { mode: 'structured', format: 'application/cloudevents+json' } : { mode: 'binary' }
}

/** Makes each channel's endpoints name one message for each of the channel's entries, and no other. */
export class ChannelWriter {
  private readonly routes: Route[] = []

  constructor(
    private readonly catalog: Catalog,
    private readonly draft: Draft,
    private readonly eventWriter: EventWriter,
    bindings: ManifestOrigin['channels'],
  ) {
    const removed: Endpoint[] = []
    for (const { name, at } of bindings) {
      const channel = catalog.get('Channel', name)
      const endpoints = at.flatMap((pointer) => this.endpointAt(draft.stored, pointer) ?? [])
      if (channel) this.route(channel, endpoints)
      else removed.push(...endpoints)
    }

    const carried = new Set(this.routes.flatMap(({ entries }) => [...entries.keys()]))
    const stays = (message: Message, endpoint: Endpoint): boolean => {
      if (message.group.pointer === endpoint.pointer && eventWriter.isHome(message)) eventWriter.moveHome(message)
      if (!carried.has(message.pointer) && !eventWriter.isHome(message)) draft.doomed.add(message.pointer)
      return !draft.doomed.has(message.pointer)
    }
    for (const route of this.routes) {
      for (const message of route.endpoint.messages.filter(({ pointer }) => !route.entries.has(pointer))) {
        if (stays(message, route.endpoint)) this.detach(route, message.group.pointer)
      }
    }
    for (const endpoint of removed) {
      for (const message of endpoint.messages) stays(message, endpoint)
      if (draft.stored.endpoints.has(endpoint.pointer)) draft.doomed.add(endpoint.pointer)
    }
    this.partSharedMessages()
  }

  add(channel: Channel): void {
    const body: JsonObject = { usage: ['producer'] }
    if (channel.events?.length && !channel.messages?.length) body.envelope = CLOUDEVENTS
    const pointer = this.draft.add(['endpoints'], channel.name, body)
    const endpoint = { id: fromPointer(pointer)[1] ?? '', pointer, body, messages: [] }
    const protocol = protocolOf(this.catalog, channel)
    if (protocol) setProtocol(endpoint, protocol)
    if (this.draft.isForGenerators) shapeForGenerators(body, channel, protocol)
    this.route(channel, [endpoint])
  }

  /** Adds the messages that are missing. Nothing may be added to the events after this. */
  complete(): Entry[] {
    for (const { entry } of this.routes.flatMap(({ additions }) => additions)) {
      const event = this.catalog.get('Event', entry.event)
      if (event) this.eventWriter.add(event)
    }
    for (const route of this.routes) {
      this.meetNewHomes(route)
      this.addMessages(route)
    }
    return this.routes.flatMap(({ entries }) => [...entries.values()])
  }

  carriagesIn(manifest: Manifest): Carriage[] {
    return this.routes.flatMap(({ endpoint: { pointer }, channel, entries }) => {
      const endpoint = this.endpointAt(manifest, pointer)
      return endpoint ? [{ endpoint, channel, entries }] : []
    })
  }

  private endpointAt(manifest: Manifest, pointer: string): Endpoint | undefined {
    const isPlain = (message: Message): boolean =>
      !this.eventWriter.events.has(message.pointer) && !this.draft.doomed.has(message.pointer)
    return manifest.endpoints.get(pointer) ?? manifest.asEndpoint(pointer, isPlain)
  }

  private route(channel: Channel, endpoints: readonly Endpoint[]): void {
    const all = allEntriesOf(channel)
    const pinned = new Map(all.map((entry) => [entry.xregistry?.message, entry]))
    const byLabel = new Map(
      all.flatMap((entry) => (entry.xregistry ? [] : [[labelOf(entry), entry] as const])).reverse(),
    )
    const matched = new Map<Entry, string>()
    const routes = endpoints.map((endpoint): Route => {
      const entries = new Map<string, Entry>()
      for (const { pointer, id } of endpoint.messages) {
        const label = labelOf({ event: this.eventWriter.events.get(pointer)?.name, name: toName(id) })
        const entry = [pinned.get(pointer), byLabel.get(label)].find((found) => found && labelOf(found) === label)
        if (!entry || this.draft.doomed.has(pointer) || (matched.get(entry) ?? pointer) !== pointer) continue
        entries.set(pointer, entry)
        matched.set(entry, pointer)
      }
      if (channel.protocol && channel.protocol !== endpoint.protocol) setProtocol(endpoint, channel.protocol)
      return { endpoint, channel, entries, additions: [] }
    })
    for (const entry of all) if (!matched.has(entry)) routes[0]?.additions.push({ entry })
    this.routes.push(...routes)
  }

  /** The endpoint stops naming a group that it cannot take as it is, and gets variants of the messages that it needs. */
  private detach(route: Route, group: string): void {
    if (group === route.endpoint.pointer) return
    Draft.unlinkGroup(route.endpoint.body, group)
    for (const [pointer, entry] of route.entries) {
      if (!pointer.startsWith(`${group}/messages/`)) continue
      route.additions.push({ entry, base: pointer })
      route.entries.delete(pointer)
    }
  }

  /** One message cannot stand for two entries that have come to differ, nor for an event and an entry's override. */
  private partSharedMessages(): void {
    const firsts = new Map<string, { entry: Entry; protocol?: Protocol }>()
    for (const route of this.routes) {
      const { protocol, messages } = route.endpoint
      for (const message of messages) {
        const { pointer, group } = message
        const [entry, first] = [route.entries.get(pointer), firsts.get(pointer)]
        const overrides = (entry?.subject ?? entry?.schema) !== undefined
        if (overrides && this.eventWriter.isHome(message)) this.detach(route, group.pointer)
        else if (entry && !first) firsts.set(pointer, { entry, protocol })
        if (!entry || !first) continue
        const aspects = ['subject', 'schema', ...(protocol === first.protocol ? (['address'] as const) : [])] as const
        if (aspects.some((aspect) => entry[aspect] !== first.entry[aspect])) this.detach(route, group.pointer)
      }
    }
  }

  /** An event that has joined a group is on every endpoint that names the group, which is right only for some. */
  private meetNewHomes(route: Route): void {
    const { newHomes, events } = this.eventWriter
    for (const reference of [route.endpoint.body.messagegroups ?? []].flat()) {
      for (const home of findReferenced(newHomes, reference) ?? []) {
        const index = route.additions.findIndex(
          ({ entry, base }) =>
            (base ?? entry.subject ?? entry.schema) === undefined && entry.event === events.get(home)?.name,
        )
        const [addition] = index < 0 ? [] : route.additions.splice(index, 1)
        if (addition) route.entries.set(home, addition.entry)
        else this.detach(route, toPointer(fromPointer(home).slice(0, 2)))
        if (!addition) break
      }
    }
  }

  private addMessages({ endpoint, entries, additions }: Route): void {
    const { body, protocol, pointer } = endpoint
    let group = this.draft.stored.groups.has(pointer) ? pointer : undefined
    for (const { entry, base } of additions) {
      const event = this.catalog.get('Event', entry.event)
      if (entry.event !== undefined && !event) continue
      if (!group) {
        group = this.draft.add(['messagegroups'], `${endpoint.id}.${protocol ?? 'messages'}`, {})
        body.messagegroups = [...[body.messagegroups ?? []].flat(), this.draft.hash + group]
      }
      const basemessageuri = base ?? (event && this.eventWriter.add(event))
      const message = {
        ...(basemessageuri && { basemessageuri }),
        ...(protocol && { protocol: body.protocol ?? PROTOCOL_TERMS[protocol].label }),
      }
      const added = this.draft.add(
        [...fromPointer(group), 'messages'],
        entry.name ?? event?.type ?? event?.name ?? '',
        message,
      )
      if (event) this.eventWriter.events.set(added, event)
      entries.set(added, entry)
    }
  }
}
