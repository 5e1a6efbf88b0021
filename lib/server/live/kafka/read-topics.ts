import type { ReadAcl, TopicSettings } from '@/lib/live/observation'
import { ACLS, type Answers, type Layout, type Partition, type Replica, Unanswered, unanswered } from './cluster'
import { describeAcls, describeConfigs, describeDisks, describeLogDirs, listOffsets, metadata } from './requests'
import { addressOf, batchesOf, errorNameOf, refusalOf, type Session } from './session'

const BATCH = 2000
const EDGES = { start: -2n, end: -1n }
const SETTINGS = ['retention.ms', 'retention.bytes', 'cleanup.policy', 'min.insync.replicas']
// The protocol's codes.
const [ANY, TOPIC, PREFIXED, ALL, READ, ALLOW] = [1, 2, 4, 2, 3, 3] as const

export async function readTopics(session: Session, names?: string[]): Promise<Answers<Partition[] | null>> {
  const mayCreateTopics = false
  const { brokers, topics } = await session.ask(session.seed, metadata, names ?? null, mayCreateTopics)
  for (const broker of brokers) session.brokers.set(broker.nodeId, addressOf(broker))
  return new Map(
    topics.map(({ name, errorCode, partitions }): [string, Partition[] | null | Unanswered] => {
      if (errorNameOf(errorCode) === 'UNKNOWN_TOPIC_OR_PARTITION') return [name ?? '', null]
      if (errorCode) return [name ?? '', refusalOf(errorCode, ACLS.topic)]
      const inOrder = partitions.sort((first, second) => first.partitionIndex - second.partitionIndex)
      return [
        name ?? '',
        inOrder.map(({ leaderId, replicaNodes, isrNodes }) => ({
          leader: leaderId,
          replicas: replicaNodes.length,
          inSync: isrNodes.length,
        })),
      ]
    }),
  )
}

function settingsOf(configs: { name: string; value?: string | null }[]): TopicSettings | Unanswered {
  const [retentionMs, retentionBytes, cleanup, minInSync] = SETTINGS.map(
    (setting) => configs.find(({ name }) => name === setting)?.value,
  )
  if (!retentionMs || !cleanup || !minInSync) return new Unanswered('The broker withholds a part of it.')
  return {
    retentionMs: Number(retentionMs),
    retentionBytes: Number(retentionBytes ?? -1),
    cleanup: !cleanup.includes('compact') ? 'delete' : cleanup.includes('delete') ? 'compact,delete' : 'compact',
    minInSync: Number(minInSync),
  }
}

export async function readSettings(session: Session, topics: string[]): Promise<Answers<TopicSettings>> {
  const answers: Answers<TopicSettings> = new Map()
  for (const [broker, batch] of batchesOf(topics, BATCH, () => session.seed)) {
    const resources = batch.map(
      (name) => ({ resourceType: TOPIC, resourceName: name, configurationKeys: SETTINGS }) as const,
    )
    const { results } = await session.ask(broker, describeConfigs, resources, false, false)
    for (const { resourceName, errorCode, configs } of results)
      answers.set(resourceName, errorCode ? refusalOf(errorCode, ACLS.settings) : settingsOf(configs))
  }
  return answers
}

export async function readOffsets(
  session: Session,
  layout: Layout,
  edge: keyof typeof EDGES,
): Promise<Answers<number[]>> {
  const answers: Answers<number[]> = new Map(
    Array.from(layout, ([topic, { length }]) => [topic, Array(length).fill(-1)]),
  )
  const partitions = [...layout].flatMap(([topic, all]) => all.map(({ leader }, index) => ({ topic, index, leader })))
  const asking = batchesOf(partitions, BATCH, ({ leader }) => leader).map(async ([leader, batch]) => {
    const wanted = batchesOf(batch, BATCH, ({ topic }) => topic).map(([name, ofTopic]) => ({
      name,
      partitions: ofTopic.map(({ index }) => ({
        partitionIndex: index,
        currentLeaderEpoch: -1,
        timestamp: EDGES[edge],
      })),
    }))
    const reply = await session.ask(leader, listOffsets, -1, 0, wanted).catch(unanswered)
    if (reply instanceof Unanswered) return wanted.forEach(({ name }) => answers.set(name, reply))
    for (const { name, partitions: answered } of reply.topics) {
      for (const { partitionIndex, errorCode, offset } of answered) {
        const offsets = answers.get(name)
        if (errorCode) answers.set(name, refusalOf(errorCode, ACLS.topic))
        else if (Array.isArray(offsets)) offsets[partitionIndex] = Number(offset)
      }
    }
  })
  await Promise.all(asking)
  for (const [topic, offsets] of answers) {
    if (Array.isArray(offsets) && offsets.includes(-1))
      answers.set(topic, new Unanswered('A partition gave no offset.'))
  }
  return answers
}

export async function readStorage(session: Session): Promise<Replica[]> {
  const everyTopic = null as never
  const replies = await session.askEach(session.speaks(describeDisks) ? describeDisks : describeLogDirs, everyTopic)
  return replies.flatMap(({ errorCode, results }) => {
    if (errorCode) throw refusalOf(errorCode, ACLS.cluster)
    // Before version 3, an empty answer is the only sign of a refusal.
    if (results.length === 0) throw new Unanswered(`The connection lacks ${ACLS.cluster}.`, ACLS.cluster)
    return results.flatMap(({ topics, totalBytes, usableBytes }) => {
      const diskPercent = totalBytes > 0n ? Number((1000n * (totalBytes - usableBytes)) / totalBytes) / 10 : undefined
      return topics.flatMap(({ name: topic, partitions }) =>
        partitions.map(({ partitionIndex, partitionSize }) => ({
          topic,
          partition: partitionIndex,
          bytes: Number(partitionSize),
          diskPercent,
        })),
      )
    })
  })
}

export async function readAcls(session: Session): Promise<ReadAcl[]> {
  const { errorCode, resources } = await session.ask(session.seed, describeAcls, {
    resourceType: TOPIC,
    resourceName: null,
    resourcePatternType: ANY,
    principal: null,
    host: null,
    operation: ANY,
    permissionType: ANY,
  })
  if (errorCode && errorNameOf(errorCode) !== 'SECURITY_DISABLED') throw refusalOf(errorCode, ACLS.cluster)
  return resources.flatMap(({ resourceName: topic, resourcePatternType, acls }) =>
    acls
      .filter(({ operation }) => operation === READ || operation === ALL)
      .map(({ principal, host, permissionType }) => ({
        topic,
        isPrefix: resourcePatternType === PREFIXED,
        principal,
        host,
        allows: permissionType === ALLOW,
      })),
  )
}
