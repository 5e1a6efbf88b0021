import type { Wanted } from '@/lib/live/declared'
import type { Gap, GroupState, Part, Position, Round, TopicState } from '@/lib/live/observation'
import { groupBy } from '@/lib/model/list-map'
import {
  type Answers,
  type Cluster,
  type Layout,
  type Offsets,
  type Partition,
  type Replica,
  Unanswered,
  unanswered,
} from './kafka/cluster'

const GROUPS_TOPIC = '__consumer_offsets'

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0)
const least = (numbers: number[]): number => numbers.reduce((low, number) => Math.min(low, number), Infinity)
const most = (numbers: number[]): number => numbers.reduce((high, number) => Math.max(high, number), 0)

/** Keeps the answers, and notes a gap for each refusal. */
class Gaps {
  readonly found = new Map<Part, Gap>()

  constructor(private readonly since: string) {}

  async whole<Value>(part: Part, asking: Promise<Value>): Promise<Value | undefined> {
    const answer = await asking.catch(unanswered)
    if (!(answer instanceof Unanswered)) return answer
    this.note(part, answer)
    return undefined
  }

  async each<Value>(
    kind: 'topic' | 'settings' | 'offsets' | 'group',
    names: Iterable<string>,
    asking: Promise<Answers<Value>> | Answers<Value>,
  ): Promise<Map<string, Value>> {
    const answers = await Promise.resolve(asking).catch(unanswered)
    const known = new Map<string, Value>()
    for (const name of names) {
      const answer = answers instanceof Unanswered ? answers : answers.get(name)
      if (answer === undefined) this.note(`${kind}/${name}`, new Unanswered('The broker left it out of its answer.'))
      else if (answer instanceof Unanswered) this.note(`${kind}/${name}`, answer)
      else known.set(name, answer)
    }
    return known
  }

  note(part: Part, { message, needs }: Unanswered): void {
    this.found.set(part, { part, since: this.since, reason: message, needs })
  }
}

function storageOf(partitions: Partition[], replicas: Replica[], hasEveryCopy: boolean): Partial<TopicState> {
  const sizes = new Map<number, number>()
  for (const { partition, bytes } of replicas) sizes.set(partition, Math.max(bytes, sizes.get(partition) ?? 0))
  if (sizes.size < partitions.length) return {}
  // The node that is down may be the one whose disk is full.
  const disks = hasEveryCopy ? replicas.flatMap(({ diskPercent }) => diskPercent ?? []) : []
  const all = [...sizes.values()]
  return { bytes: sum(all), largestPartitionBytes: most(all), diskPercent: disks.length > 0 ? most(disks) : undefined }
}

function positionsOf(offsets: Offsets, starts: Map<string, number[]>, ends: Map<string, number[]>): Position[] {
  return [...offsets].flatMap(([topic, committed]) => {
    const [first, last] = [starts.get(topic), ends.get(topic)]
    if (!first || !last) return []
    const position = { topic, behind: 0, uncommitted: 0 }
    for (const [partition, end] of last.entries()) {
      // What retention has already deleted can no longer be read.
      const unread = Math.max(0, end - Math.max(first[partition] ?? 0, committed.get(partition) ?? 0))
      position[committed.has(partition) ? 'behind' : 'uncommitted'] += unread
    }
    return position
  })
}

/** One round. The number of requests grows with the brokers, and only by thousands with the topics and groups. */
export async function observe(cluster: Cluster, wanted: Wanted): Promise<Round> {
  const at = new Date().toISOString()
  const gaps = new Gaps(at)
  const listed = await cluster.topics()
  const unlisted = wanted.topics.filter((name) => !listed.has(name))
  const answers = new Map([...listed, ...(unlisted.length > 0 ? await cluster.topics(unlisted) : [])])
  const known = [...(await gaps.each('topic', answers.keys(), answers))]
  const layout: Layout = new Map(known.flatMap(([name, partitions]) => (partitions ? [[name, partitions]] : [])))
  const only = (topics: string[]): Layout =>
    new Map(topics.flatMap((name) => (layout.has(name) ? [[name, layout.get(name) ?? []]] : [])))

  const states = await gaps.whole('groups', cluster.groups())
  // A group whose coordinator is down is in no node's list, and nothing else says that it is missing.
  if (states && layout.get(GROUPS_TOPIC)?.some(({ leader }) => leader < 0))
    gaps.note('groups', new Unanswered('A node that coordinates groups is down.'))
  const groups = new Map<string, Layout | 'all'>([
    ...wanted.groups.map(([group, topics]) => [group, only(topics)] as const),
    ...Array.from(states?.keys() ?? [], (group) => [group, 'all'] as const),
  ])
  // Before the ends are read, so that no group seems to be past one.
  const committed = await gaps.each('group', groups.keys(), cluster.committed(groups))
  const [ends, starts, settings, storage, acls] = await Promise.all([
    gaps.each('offsets', layout.keys(), cluster.offsets(layout, 'end')),
    gaps.each('offsets', layout.keys(), cluster.offsets(layout, 'start')),
    gaps.each('settings', layout.keys(), cluster.settings([...layout.keys()])),
    gaps.whole('storage', cluster.storage()),
    gaps.whole('acls', cluster.readAcls()),
  ])

  const replicas = groupBy(storage ?? [], ({ topic }) => topic)
  const topics = Array.from(layout, ([name, partitions]): TopicState => {
    const [start, end, copies = []] = [starts.get(name), ends.get(name), replicas.get(name)]
    const hasEveryCopy = copies.length >= sum(partitions.map((partition) => partition.replicas))
    if (storage && !hasEveryCopy) gaps.note(`copies/${name}`, new Unanswered('A copy is offline.'))
    return {
      name,
      partitions: partitions.length,
      replicas: least(partitions.map((partition) => partition.replicas)),
      inSync: least(partitions.map((partition) => partition.inSync)),
      settings: settings.get(name),
      written: end && sum(end),
      retained: start && end && Math.max(0, sum(end) - sum(start)),
      ...storageOf(partitions, copies, hasEveryCopy),
    }
  })
  const exists = (group: string): boolean => Boolean(states?.has(group) || committed.get(group)?.size)
  const deadLetterTopics = new Set(wanted.deadLetterTopics)
  return {
    at,
    topics,
    groups: [...groups.keys()].filter(exists).map((name): GroupState => {
      const offsets = committed.get(name)
      return { name, state: states?.get(name), positions: offsets && positionsOf(offsets, starts, ends) }
    }),
    absentTopics: known.filter(([, partitions]) => !partitions).map(([name]) => name),
    absentGroups: states ? [...committed.keys()].filter((group) => !exists(group)) : [],
    acls,
    gaps: [...gaps.found.values()],
    marks: [
      {
        at,
        written: topics.flatMap(({ name, written }) =>
          deadLetterTopics.has(name) && written !== undefined ? [[name, written]] : [],
        ),
      },
    ],
  }
}
