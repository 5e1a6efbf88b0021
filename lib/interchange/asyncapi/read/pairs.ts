// Tells which parts of edited documents are which parts of the earlier ones, whatever has been renamed.

import { Index } from './claims'
import type { ApiChannel, ApiDocument } from './document'
import type { ApiMessage } from './message'

type Trait<Item> = (item: Item) => string | undefined

/** Pairs by each trait in turn what the earlier ones left over. */
function pair<Item>(before: Iterable<Item>, after: Iterable<Item>, traits: Trait<Item>[]): Map<Item, Item> {
  const pairs = new Map<Item, Item>()
  const [left, right] = [new Set(before), new Set(after)]
  for (const trait of traits) {
    const index = new Index<Item>()
    for (const item of right) index.add(trait(item), item)
    for (const item of left) {
      const match = trait(item) === undefined ? undefined : index.get(trait(item)).find((other) => right.has(other))
      if (!match) continue
      pairs.set(item, match)
      left.delete(item)
      right.delete(match)
    }
  }
  return pairs
}

export interface DocumentPair {
  before: ApiDocument
  after?: ApiDocument
  channels: Map<ApiChannel, ApiChannel>
  /** By earlier channel: what each of its messages has become there. */
  messages: Map<ApiChannel, Map<ApiMessage, ApiMessage>>
}

const labelsOf = ({ messages }: ApiChannel): string | undefined =>
  Array.from(messages, ({ label }) => label)
    .sort()
    .join('\n') || undefined

/** 3.x may describe one address as several channels. */
function messagesAt({ channels }: ApiDocument, channel: ApiChannel): Set<ApiMessage> {
  const alike = channel.address ? channels.filter(({ address }) => address === channel.address) : [channel]
  return new Set(alike.flatMap(({ messages }) => [...messages]))
}

function pairParts(before: ApiDocument, after: ApiDocument): DocumentPair {
  const channels = pair(before.channels, after.channels, [({ id, address }) => `${id}\n${address}`])
  for (const channel of before.channels.filter((earlier) => earlier.address && !channels.has(earlier))) {
    const same = after.channels.find(({ address }) => address === channel.address)
    if (same) channels.set(channel, same)
  }
  const matched = new Set(channels.values())
  const rest = [
    before.channels.filter((one) => !channels.has(one)),
    after.channels.filter((one) => !matched.has(one)),
  ] as const
  for (const [earlier, later] of pair(...rest, [({ id }) => id, labelsOf])) channels.set(earlier, later)

  const messages = Array.from(channels, ([earlier, later]) => {
    const traits: Trait<ApiMessage>[] = [
      ({ label, payload }) => `${label}\n${payload?.identity}`,
      ({ label, isNamed }) => (isNamed ? label : undefined),
      // A name does not travel with a message, but a CloudEvents type does.
      ({ event, payload }) => payload && `${event.type}\n${payload.identity}`,
      ({ label }) => label,
      ({ isNamed }) => (isNamed ? undefined : ''),
    ]
    const [from, to] = [messagesAt(before, earlier), messagesAt(after, later)]
    if (from.size === 1 && to.size === 1) traits.push(() => '')
    return [earlier, pair(from, to, traits)] as const
  })
  return { before, after, channels, messages: new Map(messages) }
}

export function pairDocuments(before: readonly ApiDocument[], after: readonly ApiDocument[]): DocumentPair[] {
  const pairs = pair(before, after, [({ path }) => path, ({ part }) => part.get('info', 'title').text])
  return before.map((earlier) => {
    const later = pairs.get(earlier)
    return later ? pairParts(earlier, later) : { before: earlier, channels: new Map(), messages: new Map() }
  })
}

/** Gives each part the name that it had, so that it is compared with its earlier self. */
export function inheritNames({ before, after, channels, messages }: DocumentPair): void {
  if (!after) return
  after.name = before.name
  for (const [earlier, later] of pair(before.servers, after.servers, [({ broker }) => broker.host, ({ id }) => id])) {
    later.name = earlier.name
  }
  for (const [earlier, later] of channels) later.name = earlier.name
  for (const [earlier, later] of [...messages.values()].flatMap((paired) => [...paired])) {
    later.name = earlier.name
    later.isEdited ||= later.payload?.identity !== earlier.payload?.identity
  }
}
