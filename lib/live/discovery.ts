import { firstFreeName, toName } from '@/lib/interchange/names'
import { deriveFromSubjects, namingOf } from '@/lib/interchange/registry/derive'
import type { Catalog } from '@/lib/model/catalog'
import type { Channel } from '@/lib/model/kinds/channel'
import type { Event } from '@/lib/model/kinds/event'
import type { Consumption, Service } from '@/lib/model/kinds/service'
import { appendTo } from '@/lib/model/list-map'
import { countsOf } from '@/lib/model/tally'
import { entriesOf, topicNameOf } from '@/lib/model/topology'
import { matchesPattern } from '@/lib/rules/policy'
import { type Declared, type Ignored, isIgnored } from './declared'
import { retentionOf } from './drift'
import type { Observation, TopicState } from './observation'

export interface Assignments {
  /** For topics and groups, by name. The first that matches wins. */
  patterns: { pattern: string; team: string }[]
  /** For what matches none, and has no subject with an owner. */
  otherwise?: string
}

export interface Discovery {
  /** What each team is asked to own. */
  drafts: Map<string | undefined, (Channel | Event | Service)[]>
  /** Reads of another team's new channel. They can be drafted once that is published. */
  deferred: { group: string; topic: string }[]
}

const DEAD_LETTERS =
  /^(?:dl[qt]|dead[-_.]?letters?)[-_.](.+)$|^(.+?)[-_.](?:dl[qt]|dead[-_.]?letters?(?:[-_.](?:queue|topic))?)$/i

/** By the usual names: `orders.dlq`, `orders-dlt`, `dlq.orders`, and `orders.GROUP.dlq` for one group's. */
export function deadLetterOrigin(topic: string, seen: Observation): { primary: string; group?: string } | undefined {
  const [, afterPrefix, beforeSuffix] = DEAD_LETTERS.exec(topic) ?? []
  const stem = afterPrefix ?? beforeSuffix
  if (stem === undefined) return undefined
  if (seen.topics.has(stem)) return { primary: stem }
  return Array.from(stem.matchAll(/[-_.]/g), ({ index }) => ({
    primary: stem.slice(0, index),
    group: stem.slice(index + 1),
  })).findLast(({ primary, group }) => seen.topics.has(primary) && seen.groups.has(group))
}

function settingsOf(topic: TopicState): Partial<Channel> {
  const { partitions, replicas, settings } = topic
  return {
    partitions: { count: partitions },
    ...(settings && {
      replication: { factor: replicas, minInSync: settings.minInSync },
      retention: retentionOf(topic),
      cleanup: settings.cleanup,
    }),
  }
}

/** Channels and events for topics, with what the subjects that are named for them say. */
function draftChannels(
  { catalog, broker }: Declared,
  topics: TopicState[],
  teamOf: (name: string, hint?: string) => string | undefined,
): { channels: Map<string, Channel>; events: Map<string, Event> } {
  const names = new Set(topics.map(({ name }) => name))
  const schemas = catalog.all('Schema').filter((schema) => names.has(namingOf(catalog, schema)?.topic ?? ''))
  const derived = deriveFromSubjects(catalog, schemas, { broker })
  // An import from a registry cannot know the broker, and leaves such channels.
  const homeless = catalog.all('Channel').filter((channel) => !channel.broker && channel.protocol === 'kafka')
  const started = new Map([...derived.channels, ...homeless].map((channel) => [topicNameOf(channel), channel]))
  const taken = new Set(derived.channels.map(({ name }) => name))
  const isFree = (name: string): boolean => !taken.has(name) && !catalog.lastKnown(`Channel/${name}`)

  const channels = new Map<string, Channel>()
  for (const topic of topics) {
    const start = started.get(topic.name)
    const name = start?.name ?? firstFreeName([topic.name, toName(`${topic.name}.${broker}`)], isFree)
    const owner = catalog.get('Channel', name)?.owner ?? teamOf(topic.name, start?.owner)
    taken.add(name)
    const address = name === topic.name ? undefined : topic.name
    channels.set(topic.name, {
      kind: 'Channel',
      name,
      ...{ owner, broker, address },
      ...settingsOf(topic),
      ...start,
      ...{ owner, broker },
    })
  }
  return { channels, events: new Map(derived.events.map((event) => [event.name, event])) }
}

function withConsumption(service: Service, added: Consumption): Service {
  const { consumes = [] } = service
  const groupless = consumes.find(({ channel, group }) => channel === added.channel && !group)
  return {
    ...service,
    consumes: groupless
      ? consumes.map((entry) => (entry === groupless ? { ...added, ...entry } : entry))
      : [...consumes, added],
  }
}

function serviceNameOf(catalog: Catalog, group: string): string {
  return firstFreeName(
    [toName(group)],
    (name) => Boolean(catalog.get('Service', name)) || !catalog.lastKnown(`Service/${name}`),
  )
}

/** Drafts what a broker has and the catalog lacks. Each team's part can be published without the others'. */
export function discover(declared: Declared, seen: Observation, ignored: Ignored, assignments: Assignments): Discovery {
  const { catalog } = declared
  const teamOf = (name: string, hint?: string): string | undefined =>
    assignments.patterns.find(({ pattern }) => matchesPattern(name, pattern))?.team ?? hint ?? assignments.otherwise
  const topics = [...seen.topics.values()].filter(({ name }) => !declared.channelOf(name) && !isIgnored(name, ignored))
  const { channels, events } = draftChannels(declared, topics, teamOf)
  const channelOf = (topic: string): Channel | undefined => channels.get(topic) ?? declared.channelOf(topic)

  const deadLetterTopics = new Map<string, string>()
  // Shortest first, so that the dead letters of dead letters follow their primary's final owner.
  for (const { name } of [...seen.topics.values()].sort((first, second) => first.name.length - second.name.length)) {
    const origin = deadLetterOrigin(name, seen)
    const [primary, drafted] = [origin && channelOf(origin.primary), channels.get(name)]
    if (!origin || !primary) continue
    deadLetterTopics.set(JSON.stringify([origin.primary, origin.group]), name)
    if (drafted && !catalog.get('Channel', drafted.name))
      channels.set(name, { ...drafted, owner: primary.owner ?? drafted.owner, deadLettersOf: primary.name })
  }

  const groups = [...seen.groups.values()].filter(({ name }) => !isIgnored(name, ignored))
  const readers = countsOf(groups.flatMap(({ positions = [] }) => positions.map(({ topic }) => topic)))
  const services = new Map<string, Service>()
  const deferred: Discovery['deferred'] = []
  for (const { name: group, positions = [] } of groups) {
    const name = declared.groups.get(group)?.[0]?.service.name ?? serviceNameOf(catalog, group)
    for (const { topic } of positions) {
      const service: Service = services.get(name) ??
        catalog.get('Service', name) ?? { kind: 'Service', name, owner: teamOf(group) }
      const isInReach = (other: string): boolean => !channels.has(other) || channels.get(other)?.owner === service.owner
      const channel = channelOf(topic)
      if (!channel || declared.reads(group, channel)) continue
      if (!isInReach(topic)) {
        deferred.push({ group, topic })
        continue
      }
      // A topic's own dead letters are a group's only where no other group could have written them.
      const ofTopic = readers.get(topic) === 1 ? deadLetterTopics.get(JSON.stringify([topic, undefined])) : undefined
      const failures = deadLetterTopics.get(JSON.stringify([topic, group])) ?? ofTopic
      const deadLetters = failures && isInReach(failures) ? channelOf(failures) : undefined
      services.set(
        name,
        withConsumption(service, {
          channel: channel.name,
          group,
          ...(deadLetters && { deadLetter: { channel: deadLetters.name } }),
        }),
      )
    }
  }

  const drafts: Discovery['drafts'] = new Map()
  for (const resource of [...channels.values(), ...services.values()]) {
    const { owner } = resource
    const carried =
      resource.kind === 'Channel' ? entriesOf(resource).flatMap(({ event }) => events.get(event) ?? []) : []
    appendTo(drafts, owner, resource)
    for (const event of carried) appendTo(drafts, owner, { ...event, owner })
  }
  return { drafts, deferred }
}
