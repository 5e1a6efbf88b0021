// Runs against the cluster in KAFKA_BROKERS, and otherwise against the replies that were recorded from one.

import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import type { Wanted } from '@/lib/live/declared'
import { checkAccess } from './check-access'
import type { ConnectionSettings } from './connection-settings'
import type { Cluster } from './kafka/cluster'
import { connect } from './kafka/connect'
import { socketWire, type Wire } from './kafka/wire'
import { observe } from './observe'
import { recentRecords } from './recent-records'
import { type Acl, kafkaUsers, type KafkaUsers, realBrokers } from './testing/kafka-users'
import { Recording } from './testing/recording'
import { isSecured, LEAST_ACLS, PRINCIPAL, securedSettings } from './testing/secured-cluster'

const PREFIX = 'evseal-suite.'
const [ORDERS, FAILURES, TRANSACTED, ABSENT] = ['orders', 'orders.dlq', 'transacted', 'absent'].map(
  (name) => PREFIX + name,
)
const [BILLING, IDLE] = [`${PREFIX}billing`, `${PREFIX}idle`]
const CODECS = ['none', 'gzip', 'snappy', 'lz4', 'zstd']
const wanted: Wanted = {
  topics: [ORDERS, FAILURES, ABSENT],
  groups: [
    [BILLING, [ORDERS]],
    [IDLE, [ORDERS]],
  ],
  deadLetterTopics: [FAILURES],
}
const valueOf = (index: number) => `record ${index} ${'and again '.repeat(40)}`
const many = (topic: string, count: number, partition = 0) =>
  Array.from({ length: count }, (_, index) => ({
    topic,
    partition,
    key: `key-${index}`,
    value: valueOf(index),
    headers: { n: `${index}` },
  }))
const text = (bytes) => bytes && Buffer.from(bytes).toString()

const recording = realBrokers ? Recording.empty() : Recording.load()
const sentKeys = new Set<number>()
let users: KafkaUsers | undefined

async function on<Result>(
  scene: string,
  settings: () => ConnectionSettings,
  work: (cluster: Cluster) => Promise<Result>,
  hidden: number[] = [],
) {
  const servers = users ? settings().servers : ['recorded:9092']
  const wire = users ? recording.listeningTo(scene, socketWire(settings())) : recording.playing(scene)
  const watched: Wire = {
    close: () => wire.close(),
    async send(address, request) {
      sentKeys.add(request.key)
      const reply = Buffer.from(await wire.send(address, request))
      // In the list of versions, each entry is a key with its least and its greatest version.
      for (let at = 6; request.key === 18 && at < reply.length; at += 6)
        if (hidden.includes(reply.readInt16BE(at))) reply.writeInt16BE(3, at + 4)
      return reply
    },
  }
  const cluster = await connect(watched, servers)
  return work(cluster).finally(() => cluster.close())
}

const asAdmin = <Result>(work: (cluster: Cluster) => Promise<Result>, scene = 'admin', hidden?: number[]) =>
  on(scene, () => ({ servers: users!.servers }), work, hidden)

beforeAll(async () => {
  if (!realBrokers) return
  users = await kafkaUsers()
  await users.remove(PREFIX)
  await users.createTopics([
    {
      name: ORDERS,
      partitions: 3,
      config: { 'retention.ms': '3600000', 'retention.bytes': '1000000', 'cleanup.policy': 'delete,compact' },
    },
    { name: FAILURES },
    { name: TRANSACTED },
    ...CODECS.map((codec) => ({ name: PREFIX + codec })),
    // The broker packs these anew, as Java's producers would.
    ...CODECS.slice(1).map((codec) => ({ name: `${PREFIX}java-${codec}`, config: { 'compression.type': codec } })),
  ])
  await users.produce([...many(ORDERS, 10), ...many(ORDERS, 4, 1), ...many(ORDERS, 1, 2), ...many(FAILURES, 2)], {
    codec: 'gzip',
  })
  await users.produce(CODECS.slice(1).flatMap((codec) => many(`${PREFIX}java-${codec}`, 100)))
  for (const codec of CODECS) await users.produce(many(PREFIX + codec, 100), { codec })
  for (const transaction of ['commit', 'abort', 'commit'] as const)
    await users.produce([{ topic: TRANSACTED, value: transaction }], { transaction })
  await users.commit({
    [BILLING]: [
      [ORDERS, 0, 3],
      [ORDERS, 1, 4],
    ],
  })
  await users.setAcls('User:evseal-suite', [
    { on: 'topic', name: FAILURES, operation: 'read' },
    { on: 'topic', name: ORDERS, operation: 'write' },
    { on: 'topic', name: `${PREFIX}t`, pattern: 'prefixed', operation: 'all' },
  ])
})

afterAll(async () => {
  if (users && process.env.KAFKA_RECORD) recording.save()
  await users?.remove(PREFIX)
  await users?.setAcls('User:evseal-suite', [])
  await users?.setAcls(PRINCIPAL, [])
  await users?.stop()
})

test('a round has the settings, size and lag that the users of the cluster gave it', async () => {
  const round = await asAdmin((cluster) => observe(cluster, wanted))
  const orders = round.topics.find(({ name }) => name === ORDERS)!
  expect(orders).toMatchObject({
    partitions: 3,
    replicas: 1,
    inSync: 1,
    settings: { retentionMs: 3_600_000, retentionBytes: 1_000_000, cleanup: 'compact,delete', minInSync: 1 },
    written: 15,
    retained: 15,
  })
  expect(orders.bytes).toBeGreaterThan(orders.largestPartitionBytes!)
  expect(orders.diskPercent).toBeGreaterThan(0)
  expect(round.groups.filter(({ name }) => name.startsWith(PREFIX))).toEqual([
    { name: BILLING, state: 'Empty', positions: [{ topic: ORDERS, behind: 7, uncommitted: 1 }] },
  ])
  expect(round).toMatchObject({ absentTopics: [ABSENT], absentGroups: [IDLE], marks: [{ written: [[FAILURES, 2]] }] })
  expect(round.gaps.filter(({ part }) => !part.includes('/') || part.includes(PREFIX))).toEqual([])
  expect(
    round
      .acls!.filter(({ principal }) => principal === 'User:evseal-suite')
      .map(({ topic, isPrefix, allows }) => [topic, isPrefix, allows])
      .sort(),
  ).toEqual([
    [FAILURES, false, true],
    [`${PREFIX}t`, true, true],
  ])
})

test('asking for a topic or a group does not create it', async () => {
  await asAdmin((cluster) => observe(cluster, wanted), 'twice')
  expect(await asAdmin((cluster) => observe(cluster, wanted), 'twice')).toMatchObject({
    absentTopics: [ABSENT],
    absentGroups: [IDLE],
  })
})

test("a broker without Kafka 3's versions gives the same lag and size", async () => {
  const round = await asAdmin((cluster) => observe(cluster, wanted), 'older', [9, 10, 35])
  expect(round.groups.find(({ name }) => name === BILLING)!.positions).toEqual([
    { topic: ORDERS, behind: 7, uncommitted: 1 },
  ])
  expect(round.topics.find(({ name }) => name === ORDERS)).toMatchObject({
    bytes: expect.toSatisfy((bytes) => bytes > 0),
    diskPercent: undefined,
  })
})

test.each([...CODECS, ...CODECS.slice(1).map((codec) => `java-${codec}`)])(
  'the latest records are read, packed as %s',
  async (codec) => {
    const records = await asAdmin((cluster) => recentRecords(cluster, { topic: PREFIX + codec, count: 30 }))
    expect(
      records.map(({ offset, key, value, headers }) => [
        offset,
        text(key),
        text(value),
        headers.map(([name, held]) => `${name}=${text(held)}`),
      ]),
    ).toEqual(
      Array.from({ length: 30 }, (_, index) => [
        70 + index,
        `key-${70 + index}`,
        valueOf(70 + index),
        [`n=${70 + index}`],
      ]),
    )
  },
)

test('a sample is shared among the partitions', async () => {
  const records = await asAdmin((cluster) => recentRecords(cluster, { topic: ORDERS, count: 7 }))
  expect(records.map(({ partition, offset }) => `${partition}:${offset}`).join(' ')).toBe('0:7 0:8 0:9 1:1 1:2 1:3 2:0')
})

test("aborted records and transactions' markers are left out", async () => {
  const records = await asAdmin((cluster) => recentRecords(cluster, { topic: TRANSACTED, count: 100 }))
  expect(records.map(({ offset, value }) => [offset, text(value)])).toEqual([
    [0, 'commit'],
    [4, 'commit'],
  ])
})

if (!realBrokers || isSecured)
  describe('under the authorizer', () => {
    const under = async <Result>(scene: string, acls: Acl[], work: (cluster: Cluster) => Promise<Result>) => {
      await users?.setAcls(PRINCIPAL, acls)
      return on(scene, () => securedSettings().sasl('scram-sha-512'), work)
    }
    const missing = async (scene: string, acls: Acl[]) => {
      const checks = await under(scene, acls, (cluster) => checkAccess(cluster, wanted))
      return [...new Set(checks.filter(({ outcome }) => outcome !== 'works').map(({ needs }) => needs))]
    }
    // On the suite's own topics and groups, so that others on the cluster stay out of it.
    const least = LEAST_ACLS.map((acl): Acl =>
      acl.name === '*' && acl.on === 'topic' ? { ...acl, name: PREFIX, pattern: 'prefixed' } : acl,
    )
    const [topics, configs, groups, cluster, records] = least

    test('the documented ACLs are enough', async () => {
      expect(await missing('least', LEAST_ACLS)).toEqual([])
    })

    test.each([
      ['DescribeConfigs on Topic', [topics, groups, cluster, records]],
      ['Describe on Group', [topics, configs, cluster, records]],
      ['Describe on Cluster', [topics, configs, groups, records]],
      ['Read on Topic', [topics, configs, groups, cluster]],
    ])('without %s, the test names it', async (needs, acls) => {
      expect(await missing(`no ${needs}`, acls)).toEqual([needs])
    })

    test('what may not be seen is unknown, and not absent', async () => {
      const round = await under('nothing', [], (asked) => observe(asked, wanted))
      expect(round).toMatchObject({ topics: [], groups: [], absentTopics: [], absentGroups: [], acls: undefined })
      expect(Object.fromEntries(round.gaps.map(({ part, needs }) => [part, needs]))).toEqual({
        [`topic/${ORDERS}`]: 'Describe on Topic',
        [`topic/${FAILURES}`]: 'Describe on Topic',
        [`topic/${ABSENT}`]: 'Describe on Topic',
        [`group/${BILLING}`]: 'Describe on Group',
        [`group/${IDLE}`]: 'Describe on Group',
        storage: 'Describe on Cluster',
        acls: 'Describe on Cluster',
      })
    })
  })

if (realBrokers && isSecured)
  describe('over a socket', () => {
    const { tls, mutualTls, sasl } = securedSettings()
    const partitionsVia = async (settings: ConnectionSettings) => {
      const cluster = await connect(socketWire(settings), settings.servers)
      return (await cluster.topics([ORDERS]).finally(() => cluster.close())).get(ORDERS)
    }
    beforeAll(() => users!.setAcls(PRINCIPAL, LEAST_ACLS))

    test.each(
      Object.entries({
        tls,
        mutualTls,
        plain: sasl('plain'),
        scram256: sasl('scram-sha-256'),
        scram512: sasl('scram-sha-512'),
      }),
    )('%s connects', async (_, settings) => expect(await partitionsVia(settings)).toHaveLength(3))

    test.each<[string, ConnectionSettings]>([
      ['refused the user name or the password', sasl('plain', 'wrong')],
      ['refused the user name or the password', sasl('scram-sha-512', 'wrong')],
      ['has a certificate from an authority that is not trusted', { ...tls, tls: {} }],
      ['wants a client certificate', { ...mutualTls, tls: tls.tls }],
      ['closed the connection', { servers: tls.servers }],
      ['closed the connection', { ...sasl('plain'), sasl: undefined }],
      ['did not complete a TLS handshake', { ...tls, servers: realBrokers!.split(',') }],
      ['does not offer this SASL mechanism', { ...sasl('plain'), servers: tls.servers }],
    ])('a failure says that the broker %s', (says, settings) => expect(partitionsVia(settings)).rejects.toThrow(says))
  })

test('every request that was sent only reads', () => {
  const reading = {
    Fetch: 1,
    ListOffsets: 2,
    Metadata: 3,
    OffsetFetch: 9,
    FindCoordinator: 10,
    ListGroups: 16,
    ApiVersions: 18,
    DescribeAcls: 29,
    DescribeConfigs: 32,
    DescribeLogDirs: 35,
  }
  expect(sentKeys).toEqual(new Set(Object.values(reading)))
})
