import type { Catalog } from '@/lib/model/catalog'
import type { Channel } from '@/lib/model/kinds/channel'
import { appendTo } from '@/lib/model/list-map'
import { allEntriesOf, consumersOf, topicNameOf, type Consumer } from '@/lib/model/topology'
import { matchesPattern } from '@/lib/rules/policy'

/** What a round asks for by name, since a list leaves out what it may not see. */
export interface Wanted {
  topics: string[]
  groups: [group: string, topics: string[]][]
  deadLetterTopics: string[]
}

export interface GroupConsumer extends Consumer {
  channel: Channel
  group: string
}

/** Topics and groups that need no declaration, as patterns. */
export type Ignored = readonly string[]

const TOPIC_NAME = /^[\w.-]{1,249}$/
const LONGEST_GROUP = 1000

export function isIgnored(name: string, ignored: Ignored): boolean {
  return ignored.some((pattern) => matchesPattern(name, pattern))
}

/** A channel whose address is a template stands for many topics, and is compared with none. */
export function isOneTopic(channel: Channel): boolean {
  return !topicNameOf(channel).includes('{')
}

export function isTopicName(name: string): boolean {
  return TOPIC_NAME.test(name)
}

export function groupConsumersOf(catalog: Catalog, channel: Channel): GroupConsumer[] {
  return consumersOf(catalog, channel.name).flatMap((consumer) => {
    const { group } = consumer.consumption
    return group && group.length <= LONGEST_GROUP ? { ...consumer, channel, group } : []
  })
}

/** What the catalog says is on one broker. */
export class Declared {
  /** Those whose own broker it is. On an alternate broker a topic may exist, and is held to nothing. */
  readonly channels: Channel[]
  readonly consumers: GroupConsumer[]
  /** Each dead-letter channel, with a channel whose failed records it holds. */
  readonly deadLetters: { channel: Channel; primary: Channel }[]
  readonly groups = new Map<string, GroupConsumer[]>()
  private readonly topics = new Map<string, Channel>()
  private readonly templates: [pattern: string, channel: Channel][] = []

  constructor(
    readonly catalog: Catalog,
    readonly broker: string,
  ) {
    const everyChannel = catalog.dependentsOf(`Broker/${broker}`, 'Channel')
    for (const channel of everyChannel) {
      const ofEntries = allEntriesOf(channel).flatMap(({ address }) => address ?? [])
      for (const address of [topicNameOf(channel), ...ofEntries]) {
        if (address.includes('{')) this.templates.push([address.replaceAll(/\{[^{}]*\}/g, '*'), channel])
        else this.topics.set(address, channel)
      }
    }
    const everyConsumer = everyChannel.flatMap((channel) => groupConsumersOf(catalog, channel))
    const isHeld = (channel: Channel): boolean => channel.broker === broker && isOneTopic(channel)
    for (const consumer of everyConsumer) appendTo(this.groups, consumer.group, consumer)
    this.channels = everyChannel.filter(isHeld)
    this.consumers = everyConsumer.filter(({ channel }) => isHeld(channel))

    const ofConsumers = catalog
      .all('Service')
      .flatMap(({ consumes = [] }) => consumes.map(({ channel, deadLetter }) => [deadLetter?.channel, channel]))
    const links = [...this.channels.map(({ name, deadLettersOf }) => [name, deadLettersOf]), ...ofConsumers]
    this.deadLetters = [...new Map(links.map((link) => [JSON.stringify(link), link])).values()].flatMap((link) => {
      const [channel, primary] = link.map((name) => catalog.get('Channel', name))
      return channel && primary && isHeld(channel) ? { channel, primary } : []
    })
  }

  channelOf(topic: string): Channel | undefined {
    return this.topics.get(topic) ?? this.templates.find(([pattern]) => matchesPattern(topic, pattern))?.[1]
  }

  /** A service may also read back its own dead letters. */
  reads(group: string, channel: Channel): boolean {
    return (this.groups.get(group) ?? []).some(
      ({ consumption, channel: read }) =>
        topicNameOf(read) === topicNameOf(channel) || consumption.deadLetter?.channel === channel.name,
    )
  }

  wanted(): Wanted {
    const topicsOf = (channels: Channel[]): string[] => [...new Set(channels.map(topicNameOf).filter(isTopicName))]
    const groups = new Set(this.consumers.map(({ group }) => group))
    return {
      topics: topicsOf(this.channels),
      groups: Array.from(groups, (group) => [
        group,
        topicsOf(this.groups.get(group)?.map(({ channel }) => channel) ?? []),
      ]),
      deadLetterTopics: topicsOf(this.deadLetters.map(({ channel }) => channel)),
    }
  }
}
