import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout } from 'node:timers/promises'
import { python } from '@/lib/testing/python'

/** A throwaway cluster on which the tests may do anything. */
export const realBrokers = process.env.KAFKA_BROKERS

type Bytes = Uint8Array | string

export interface TestRecord {
  topic: string
  partition?: number
  key?: Bytes | null
  value: Bytes | null
  headers?: Record<string, Bytes | Bytes[]>
}

export interface Acl {
  on: 'topic' | 'group' | 'broker'
  name: string
  operation: string
  pattern?: 'prefixed'
}

const encode = (bytes?: Bytes | null) =>
  bytes === null || bytes === undefined ? null : Buffer.from(bytes).toString('base64')
const decode = (text: string | null) => (text === null ? null : Buffer.from(text, 'base64'))

/** Creates, produces and commits with a client that shares no code with evseal's: on a real cluster, or else on librdkafka's mock. */
export async function kafkaUsers(brokers = realBrokers) {
  const child = spawn(python, [join(import.meta.dirname, 'driver.py'), brokers ?? ''], {
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  const answer = async () => {
    const { result, error } = JSON.parse((await lines.next()).value ?? '{"error": "The driver has ended."}')
    if (error) throw new Error(error)
    return result
  }
  const ask = (command: string, input: object) => (child.stdin.write(`${JSON.stringify([command, input])}\n`), answer())
  // A broker learns of a change a moment after its controller has acknowledged it.
  const change = (command: string, input: object) => ask(command, input).then(() => setTimeout(300))
  const servers: string = await answer()

  return {
    isMock: !brokers,
    servers: servers.split(','),
    process: child,
    /** The mock makes a topic of four partitions when it is first written to. */
    async createTopics(topics: { name: string; partitions?: number; config?: Record<string, string> }[]) {
      if (brokers) await change('create_topics', { topics })
      else for (const { name } of topics) await ask('touch', { topic: name })
    },
    /** Deletes the topics and groups whose names start so. */
    remove: async (prefix: string) => void (brokers && (await change('remove', { prefix }))),
    produce: (records: TestRecord[], options: { codec?: string; transaction?: 'commit' | 'abort' } = {}) =>
      ask('produce', {
        ...options,
        records: records.map(({ topic, partition = 0, key, value, headers = {} }) => ({
          topic,
          partition,
          key: encode(key),
          value: encode(value),
          headers: Object.entries(headers).flatMap(([name, values]) =>
            [values].flat().map((one) => [name, encode(one)]),
          ),
        })),
      }),
    commit: (groups: Record<string, [topic: string, partition: number, offset: number][]>) => ask('commit', { groups }),
    async consume(topic: string, count: number, options: { group?: string; commits?: boolean } = {}) {
      const records: { offset: number; key: string; value: string; headers: [string, string][] }[] = await ask(
        'consume',
        { topic, count, ...options },
      )
      return records.map(({ offset, key, value, headers }) => ({
        topic,
        partition: 0,
        offset,
        key: decode(key),
        value: decode(value),
        headers: Object.fromEntries(headers.map(([name, held]) => [name, decode(held)])),
      }))
    },
    setAcls: (principal: string, acls: Acl[]) => change('set_acls', { principal, acls }),
    async stop() {
      if (child.kill('SIGKILL')) await once(child, 'exit')
    },
  }
}

export type KafkaUsers = Awaited<ReturnType<typeof kafkaUsers>>
