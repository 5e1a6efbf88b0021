import type { ReadAcl, TopicSettings } from '@/lib/live/observation'

/** A broker is down or slow, or it refuses. The message holds no credential and no record. */
export class Unanswered extends Error {
  constructor(
    message: string,
    /** The ACL whose lack is the cause. */
    readonly needs?: string,
  ) {
    super(message)
  }
}

/** One topic or group that is refused does not cost the answers on the others. */
export type Answers<Value> = Map<string, Value | Unanswered>

export interface Partition {
  leader: number
  replicas: number
  inSync: number
}

/** Partitions are listed by their number. */
export type Layout = ReadonlyMap<string, Partition[]>

/** By topic, then by partition. */
export type Offsets = Map<string, Map<number, number>>

export interface Replica {
  topic: string
  partition: number
  bytes: number
  diskPercent?: number
}

export interface FetchedRecord {
  partition: number
  offset: number
  key: Uint8Array | null
  value: Uint8Array | null
  headers: [name: string, value: Uint8Array | null][]
}

/**
 * All that evseal can ask of Kafka. Nothing here joins a group, commits, resets or creates anything.
 * A method throws `Unanswered` where it has no answer at all.
 */
export interface Cluster {
  /** The named topics, with null for one that does not exist; or else all that may be seen. */
  topics(names?: string[]): Promise<Answers<Partition[] | null>>
  settings(topics: string[]): Promise<Answers<TopicSettings>>
  offsets(layout: Layout, edge: 'start' | 'end'): Promise<Answers<number[]>>
  /** The state of each consumer group. */
  groups(): Promise<Map<string, string>>
  /** Each group's offsets on the given topics, or on all that it has any for. */
  committed(groups: ReadonlyMap<string, Layout | 'all'>): Promise<Answers<Offsets>>
  storage(): Promise<Replica[]>
  /** None, where the cluster has no authorizer. */
  readAcls(): Promise<ReadAcl[]>
  /** The committed records in a range of offsets, read outside any group, up to about `bytes` of them. */
  records(range: {
    topic: string
    partition: number
    leader: number
    from: number
    to: number
    bytes: number
  }): Promise<FetchedRecord[]>
  close(): void
}

export const ACLS = {
  topic: 'Describe on Topic',
  settings: 'DescribeConfigs on Topic',
  group: 'Describe on Group',
  cluster: 'Describe on Cluster',
  records: 'Read on Topic',
}

/** Makes a value of a failure that was the broker's. */
export function unanswered(error: unknown): Unanswered {
  if (error instanceof Unanswered) return error
  throw error
}
