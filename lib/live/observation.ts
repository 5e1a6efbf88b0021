// What one round saw of a cluster. A value that is absent is unknown, and a gap says why.

export interface TopicSettings {
  /** -1 is no limit, for both. */
  retentionMs: number
  retentionBytes: number
  cleanup: 'delete' | 'compact' | 'compact,delete'
  minInSync: number
}

export interface TopicState {
  name: string
  partitions: number
  /** Of the partition that has the fewest. */
  replicas: number
  inSync: number
  settings?: TopicSettings
  /** The sum of the partitions' end offsets, which counts all that was ever written. */
  written?: number
  retained?: number
  /** Of one copy. */
  bytes?: number
  largestPartitionBytes?: number
  /** Of the fullest disk that holds a part of it. */
  diskPercent?: number
}

export interface Position {
  topic: string
  /** Records after the group's offsets. */
  behind: number
  /** Records in the partitions for which it has committed nothing. */
  uncommitted: number
}

export interface GroupState {
  name: string
  /** As the coordinator says: Stable, Empty and so on. */
  state?: string
  positions?: Position[]
}

/** A rule of the authorizer that bears on reading a topic. */
export interface ReadAcl {
  topic: string
  isPrefix: boolean
  principal: string
  host: string
  allows: boolean
}

export interface Unknown {
  since: string
  reason: string
}

export type Part = 'groups' | 'storage' | 'acls' | `${'topic' | 'settings' | 'offsets' | 'copies' | 'group'}/${string}`

export interface Gap extends Unknown {
  part: Part
  /** The ACL that would close it. */
  needs?: string
}

/** How much had been written to each dead-letter topic, at a time. */
export interface Mark {
  at: string
  written: [topic: string, count: number][]
}

export interface ClusterState {
  topics: TopicState[]
  groups: GroupState[]
  /** What was asked for by name, and does not exist. */
  absentTopics: string[]
  absentGroups: string[]
  acls?: ReadAcl[]
}

export interface Round extends ClusterState {
  at: string
  gaps: Gap[]
  /** What the gaps hide, as it was last seen. Drift is judged with it, and no figure is taken from it. */
  hidden?: ClusterState
  /** Of this round and the minute before it, oldest first. */
  marks: Mark[]
}

export const MINUTE = 60_000

export function splitPart(part: Part): { kind: string; name?: string } {
  const [kind = '', name] = part.split(/\/(.*)/s)
  return { kind, name }
}

export const indexByName = <Item extends { name: string }>(items: Item[]): Map<string, Item> =>
  new Map(items.map((item) => [item.name, item]))

/** A round, indexed by name. */
export class Observation {
  readonly topics: ReadonlyMap<string, TopicState>
  readonly groups: ReadonlyMap<string, GroupState>
  readonly absentTopics: ReadonlySet<string>
  readonly absentGroups: ReadonlySet<string>
  readonly gaps: ReadonlyMap<Part, Gap>
  private readonly earlier: { at: number; written: Map<string, number> }[]

  constructor(readonly round: Round) {
    this.topics = indexByName(round.topics)
    this.groups = indexByName(round.groups)
    this.absentTopics = new Set(round.absentTopics)
    this.absentGroups = new Set(round.absentGroups)
    this.gaps = new Map(round.gaps.map((gap) => [gap.part, gap]))
    this.earlier = round.marks
      .slice(0, -1)
      .map(({ at, written }) => ({ at: Date.parse(at), written: new Map(written) }))
  }

  /** Over a minute at least, so that one record between two close rounds is not taken for a flood. */
  recordsPerMinute(topic: string): number | undefined {
    const before = this.earlier.find(({ written }) => written.has(topic))
    const [from, to] = [before?.written.get(topic), this.topics.get(topic)?.written]
    // A topic that has been made anew counts from zero again.
    if (!before || from === undefined || to === undefined || to < from) return undefined
    const minutes = Math.max(1, (Date.parse(this.round.at) - before.at) / MINUTE)
    return Math.round((100 * (to - from)) / minutes) / 100
  }
}
