import { LIMITS } from '@/lib/model/limits'
import { type Cluster, type FetchedRecord, Unanswered } from './kafka/cluster'

function answerOf<Value>(answer: Value | Unanswered | null | undefined, topic: string): Value {
  if (answer instanceof Unanswered) throw answer
  if (!answer) throw new Unanswered(`The broker has no topic named ${topic}.`)
  return answer
}

/** Shares a number out evenly, and gives what a small partition cannot use to the larger ones. */
export function shares(total: number, sizes: number[]): number[] {
  const taken = sizes.map(() => 0)
  const smallestFirst = [...sizes.entries()].sort(([, first], [, second]) => first - second)
  for (const [rank, [index, size]] of smallestFirst.entries()) {
    taken[index] = Math.min(size, Math.ceil(total / (sizes.length - rank)))
    total -= taken[index]
  }
  return taken
}

/** Up to `count` records from the ends of a topic's partitions. */
export async function recentRecords(
  cluster: Cluster,
  { topic, count }: { topic: string; count: number },
): Promise<FetchedRecord[]> {
  const partitions = answerOf((await cluster.topics([topic])).get(topic), topic)
  const edge = async (which: 'start' | 'end'): Promise<number[]> =>
    answerOf((await cluster.offsets(new Map([[topic, partitions]]), which)).get(topic), topic)
  const [starts, ends] = [await edge('start'), await edge('end')]
  const taken = shares(
    count,
    ends.map((end, partition) => Math.max(0, end - (starts[partition] ?? 0))),
  )
  const bytes = LIMITS.conformanceBytes / taken.filter(Boolean).length
  const records: FetchedRecord[] = []
  for (const [partition, { leader }] of partitions.entries()) {
    const [to = 0, share = 0] = [ends[partition], taken[partition]]
    if (share > 0) records.push(...(await cluster.records({ topic, partition, leader, from: to - share, to, bytes })))
  }
  return records
}
