import type { Protocol } from '@/lib/model/broker-terms'
import { isJsonObject, type Json, toPointer } from '@/lib/model/json'
import type { Channel } from '@/lib/model/kinds/channel'
import type { Event } from '@/lib/model/kinds/event'
import type { Schema } from '@/lib/model/kinds/schema'
import { appendTo } from '@/lib/model/list-map'
import type { Entry } from '@/lib/model/topology'
import { setAt, valueAt } from './exact-json'
import {
  type Endpoint,
  type Entity,
  impliedAddress,
  type Manifest,
  mergedValue,
  type Message,
  ownValue,
  spellingIn,
} from './manifest'
import { formatLabel, HELD, PROTOCOL_TERMS, SPELLINGS, type Spellings } from './vocabulary'

/** An endpoint's channel, and the channel's entry for each of its messages, by the message's pointer. */
export interface Carriage {
  endpoint: Endpoint
  channel: Channel
  entries: Map<string, Entry>
}

/** Which resource each part of a manifest stands for. Maps are keyed by pointer. */
export interface Bindings {
  description?: string
  events: Map<string, Event>
  /** The messages that define their events. */
  homes: Set<string>
  schemas: Map<string, Schema>
  carriages: Carriage[]
}

/** A place in a manifest whose value the catalog holds. Import and export both work from the one list of them. */
interface Slot {
  owner: Entity
  spellings: Spellings
  value: Json | undefined
  /** What holds there when the manifest is silent. */
  implied?: Json
}

interface Use extends Carriage {
  entry: Entry
}

function* endpointSlots(
  manifest: Manifest,
  { endpoint, channel, entries }: Carriage,
  isFirst: boolean,
): Generator<Slot> {
  if (isFirst) yield { owner: endpoint, spellings: SPELLINGS.description, value: channel.description }
  if (!endpoint.protocol || !manifest.endpoints.has(endpoint.pointer)) return
  const spellings = PROTOCOL_TERMS[endpoint.protocol].endpointAddress
  const value = channel.address ?? (spellingIn(endpoint, spellings) ? channel.name : undefined)
  yield { owner: endpoint, spellings, value, implied: impliedAddress(endpoint) }
  if (endpoint.protocol !== 'kafka') return

  // Endpoints that share a topic can differ in key, so each takes the key of the entries that rely on it.
  const keysOf = (messages: Message[]): (string | undefined)[] =>
    messages.map(({ pointer }) => entries.get(pointer)?.key ?? channel.key)
  const relying = keysOf(endpoint.messages.filter((message) => mergedValue(message, SPELLINGS.key) === undefined))
  const keys = relying.length > 0 ? relying : keysOf(endpoint.messages)
  const key = keys.length === 0 || keys.includes(channel.key) ? channel.key : keys[0]
  const isOverridden = relying.length === 0 && keys.length > 0
  yield { owner: endpoint, spellings: SPELLINGS.key, value: key, implied: isOverridden ? key : undefined }
}

function* messageSlots(message: Message, uses: readonly Use[], { events, homes }: Bindings): Generator<Slot> {
  const slot = (spellings: Spellings, value: Json | undefined, endpoint?: Endpoint): Slot => {
    const implied = mergedValue(message.base, spellings) ?? (endpoint && ownValue(endpoint, spellings))
    return { owner: message, spellings, value, implied }
  }
  const event = events.get(message.pointer)
  if (event) {
    const description = slot(SPELLINGS.description, event.description)
    yield homes.has(message.pointer) ? description : { ...description, implied: event.description }
    yield slot(SPELLINGS.type, event.type ?? event.name)
    yield slot(SPELLINGS.source, event.source)
    yield slot(SPELLINGS.subject, uses.find(({ entry }) => entry.subject !== undefined)?.entry.subject ?? event.subject)
    yield slot(SPELLINGS.contentType, event.contentType)
  } else if (uses[0]) {
    yield slot(SPELLINGS.description, uses[0].entry.description)
  }

  const [first] = uses
  if (first?.endpoint.protocol) yield slot(PROTOCOL_TERMS[first.endpoint.protocol].messageAddress, first.entry.address)
  const over = (protocol: Protocol): Use | undefined => uses.find(({ endpoint }) => endpoint.protocol === protocol)
  const [kafka, mqtt] = [over('kafka'), over('mqtt')]
  if (kafka) yield slot(SPELLINGS.key, kafka.entry.key ?? kafka.channel.key, kafka.endpoint)
  if (mqtt) yield slot(SPELLINGS.qos, mqtt.entry.qos, mqtt.endpoint)
  if (mqtt) yield slot(SPELLINGS.retain, mqtt.entry.retain, mqtt.endpoint)
}

/** Each message after its bases, with the entries that stand for it. */
function messagesWithUses(manifest: Manifest, { carriages }: Bindings): [Message, Use[]][] {
  const uses = new Map<string, Use[]>()
  for (const carriage of carriages) {
    for (const [pointer, entry] of carriage.entries) {
      const use = { ...carriage, entry }
      appendTo(uses, pointer, use)
    }
  }
  const messages = [...manifest.messages.values()].sort((first, second) => first.depth - second.depth)
  return messages.map((message) => [message, uses.get(message.pointer) ?? []])
}

/** Lazy, and in an order in which what a slot implies has been filled before it. */
function* slotsOf(manifest: Manifest, bindings: Bindings): Generator<Slot> {
  const spellings = SPELLINGS.description
  yield { owner: { id: '', pointer: '', body: manifest.document }, spellings, value: bindings.description }
  for (const [pointer, { description }] of bindings.schemas) {
    const owner = manifest.schemas.get(pointer)
    if (owner && !owner.isInline) yield { owner, spellings, value: description }
  }
  const seen = new Set<Channel>()
  for (const carriage of bindings.carriages) {
    yield* endpointSlots(manifest, carriage, !seen.has(carriage.channel))
    seen.add(carriage.channel)
  }
  for (const [message, uses] of messagesWithUses(manifest, bindings)) yield* messageSlots(message, uses, bindings)
}

/** The messages that have another schema than the catalog gives them, each with the name of the one it should have. */
function* strayMessages(manifest: Manifest, bindings: Bindings): Generator<[Message, string | undefined]> {
  for (const [message, uses] of messagesWithUses(manifest, bindings)) {
    const event = bindings.events.get(message.pointer)
    if (!event && uses.length === 0) continue
    const wanted = uses.find(({ entry }) => entry.schema)?.entry.schema ?? event?.schema
    if (bindings.schemas.get(manifest.schemaOf(message)?.pointer ?? '')?.name !== wanted) yield [message, wanted]
  }
}

const placeOf = ({ owner, spellings: [path = []] }: Pick<Slot, 'owner' | 'spellings'>): string =>
  owner.pointer + toPointer(path)

const wouldBeAdded = (slot: Slot): boolean =>
  slot.value !== undefined && slot.value !== slot.implied && !spellingIn(slot.owner, slot.spellings)

/** Takes the catalog's values out of a manifest. Returns the places that an export must leave as they are. */
export function emptySlots(manifest: Manifest, bindings: Bindings): string[] {
  const slots = [...slotsOf(manifest, bindings)]
  const strays = Array.from(strayMessages(manifest, bindings), ([owner]) => ({ owner, spellings: SPELLINGS.schema }))
  const isMistakable = ({ owner, spellings, value }: Slot): boolean =>
    value !== HELD && ownValue(owner, spellings) === HELD
  const unbound = [...slots.filter((slot) => wouldBeAdded(slot) || isMistakable(slot)), ...strays].map(placeOf)
  for (const { owner, spellings, value } of slots) {
    const path = spellingIn(owner, spellings)
    if (path && valueAt(owner.body, path) === value) setAt(owner.body, path, HELD)
  }
  return unbound
}

function fill(slot: Slot): void {
  const { owner, spellings, value } = slot
  const written = spellingIn(owner, spellings)
  if (written ? valueAt(owner.body, written) !== HELD : !wouldBeAdded(slot)) return
  const hasOptionsLevel = isJsonObject(valueAt(owner.body, ['protocoloptions', 'options']))
  const path =
    written ?? (hasOptionsLevel ? spellings.find((path) => path[1] === 'options') : undefined) ?? spellings[0] ?? []
  const parent = path.slice(0, -1)
  const isDeclaration = path.at(-1) === 'value'
  if (
    isDeclaration &&
    valueAt(owner.body, parent) === undefined &&
    (parent.at(-1) === 'subject' || String(value).includes('{'))
  ) {
    setAt(owner.body, [...parent, 'type'], 'uritemplate')
  }
  setAt(owner.body, isDeclaration && value === undefined ? parent : path, value)
}

/** Puts the catalog's values into a manifest, which already has an entry for each schema that they name. */
export function fillSlots(manifest: Manifest, bindings: Bindings, unbound: ReadonlySet<string>, newHash: string): void {
  for (const slot of slotsOf(manifest, bindings)) if (!unbound.has(placeOf(slot))) fill(slot)

  const places = new Map(
    Array.from(bindings.schemas, ([pointer, schema]) => {
      const entry = manifest.schemas.get(pointer)
      return [schema.name, { pointer, schema, inline: entry?.isInline ? entry.body.dataschema : undefined }]
    }),
  )
  for (const [owner, wanted] of strayMessages(manifest, bindings)) {
    if (unbound.has(placeOf({ owner, spellings: SPELLINGS.schema }))) continue
    const place = wanted === undefined ? undefined : places.get(wanted)
    const former = mergedValue(owner, SPELLINGS.schema)
    const hash = former === undefined ? newHash : String(former).startsWith('#') ? '#' : ''
    const reference = place && place.inline === undefined ? hash + place.pointer : undefined
    setAt(owner.body, ['dataschemaformat'], place && formatLabel(place.schema))
    setAt(owner.body, spellingIn(owner, SPELLINGS.schema) ?? ['dataschemauri'], reference)
    // Nothing can name a schema that stands inside a message, so another message gets a copy.
    setAt(owner.body, ['dataschema'], place?.inline)
    manifest.schemas.delete(owner.pointer)
  }
}
