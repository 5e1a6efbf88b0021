// Fills the throwaway cluster in KAFKA_BROKERS, and times rounds on it with the embedded database.

import { setTimeout } from 'node:timers/promises'
import { kafkaUsers, type KafkaUsers, realBrokers } from '@/lib/server/live/testing/kafka-users'
import { Instance } from '@/lib/testing/instance'
import { median, type Row } from './measure'

const [TOPICS, PARTITIONS, GROUPS, TOPICS_A_GROUP, ROUNDS] = [3000, 3, 1000, 3, 7]
const PREFIX = 'evseal-bench.'

const topics = Array.from({ length: TOPICS }, (_, index) => `${PREFIX}topic-${index}`)
const groups = Array.from({ length: GROUPS }, (_, index) => ({
  name: `${PREFIX}group-${index}`,
  reads: topics.slice(index * TOPICS_A_GROUP, (index + 1) * TOPICS_A_GROUP),
}))

async function fill(users: KafkaUsers): Promise<void> {
  await users.createTopics(topics.map((name) => ({ name, partitions: PARTITIONS })))
  await users.produce(topics.map((topic) => ({ topic, value: 'one' })))
  const offsetsOn = (topic: string): [string, number, number][] =>
    Array.from({ length: PARTITIONS }, (_, partition) => [topic, partition, 0])
  await users.commit(Object.fromEntries(groups.map(({ name, reads }) => [name, reads.flatMap(offsetsOn)])))
}

/** Every channel drifts, which is the most work. */
function catalogText(): string {
  const owner = 'platform'
  return [
    { kind: 'Team', name: owner },
    { kind: 'Broker', name: 'main', owner, protocol: 'kafka', host: 'kafka.example.com:9093' },
    ...topics.map((name) => ({ kind: 'Channel', name, owner, broker: 'main', retention: '1d' })),
    ...groups.map(({ name, reads }) => ({
      kind: 'Service',
      name,
      owner,
      consumes: reads.map((channel) => ({ channel, group: name, lagAlert: { above: 100 } })),
    })),
  ]
    .map((resource) => JSON.stringify(resource))
    .join('\n---\n')
}

async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

async function medianOf(work: (index: number) => Promise<unknown>): Promise<number> {
  const times = []
  for (let index = 0; index < 15; index++) times.push(await millisecondsOf(() => work(index)))
  return median(times)
}

async function measure({ admin, url }: Instance, servers: string[]): Promise<Row[]> {
  const { token } = await admin('POST /tokens', { name: 'bench' })
  const get = async (path: string): Promise<string> =>
    (await fetch(url + path, { headers: { authorization: `Bearer ${token}` } })).text()
  const [rounds, mainStalls, databaseStalls]: [number[], number[], number[]] = [[], [], []]
  for (let round = 0; round < ROUNDS; round++) {
    let isOver = false
    const longest = async (path: string): Promise<number> => {
      let most = 0
      while (await setTimeout(10, !isOver)) most = Math.max(most, await millisecondsOf(() => get(path)))
      return most
    }
    const asked = new Date().toISOString()
    await admin('POST /brokers/:name/connection', { name: 'main', settings: { servers }, everySeconds: 3600 })
    const probes = Promise.all([longest('/api/v1/no-such-route'), longest('/healthz')])
    while (((await admin('GET /brokers', {})).brokers[0]?.connection?.sampledAt ?? '') < asked) await setTimeout(50)
    rounds.push(Date.now() - Date.parse(asked))
    // Thresholds are settled after the round is saved.
    await setTimeout(300)
    isOver = true
    const [main, database] = await probes
    mainStalls.push(main)
    databaseStalls.push(database)
  }
  const lags = (await get('/metrics')).match(/^evseal_consumer_lag_records{.*} 1$/gm)?.length
  if (lags !== GROUPS * TOPICS_A_GROUP) throw new Error(`The round found ${lags} lags.`)

  const name = (index: number): { name: string } => ({ name: topics[index * 100] ?? '' })
  const timed = async (work: string, call: (index: number) => Promise<unknown>, target?: number): Promise<Row> => ({
    work,
    figure: await medianOf(call),
    unit: 'ms',
    target,
  })
  return [
    {
      work: 'A round of 3,000 topics and 1,000 groups, from asking to stored',
      figure: median(rounds),
      unit: 'ms',
      target: 10_000,
    },
    { work: "The main thread's longest pause in a round", figure: median(mainStalls), unit: 'ms' },
    { work: "The embedded database's longest pause in a round", figure: median(databaseStalls), unit: 'ms' },
    await timed(
      'A channel with its drift',
      (index) => admin('GET /resources/:kind/:name', { kind: 'Channel', ...name(index) }),
      100,
    ),
    await timed("A channel's live state", (index) => admin('GET /channels/:name/live', name(index)), 100),
    await timed('Health, with 3,000 drift findings', () => admin('GET /health', {}), 100),
    await timed('/metrics', () => get('/metrics')),
  ]
}

export async function rows(): Promise<Row[]> {
  if (!realBrokers) {
    console.log('It needs a throwaway Kafka cluster in KAFKA_BROKERS.')
    return []
  }
  const [users, instance] = await Promise.all([kafkaUsers(), Instance.withAdmin()])
  try {
    await fill(users)
    await instance.admin('POST /imports', { files: [{ path: 'catalog.yaml', text: catalogText() }] })
    return await measure(instance, users.servers)
  } finally {
    await users.remove(PREFIX)
    await Promise.all([users.stop(), instance.stop()])
  }
}
