// A round's figures are stored in a few rows, each for many channels: a row for each figure would be millions a day,
// and one for the whole round would be too much to read for one chart.

import { crc32 } from 'node:zlib'
import type { Declared } from '@/lib/live/declared'
import type { Observation } from '@/lib/live/observation'
import { readLag, readTopic } from '@/lib/live/readings'
import { groupBy } from '@/lib/model/list-map'
import type { Context } from '../context'
import type { Queries } from '../database/database'

const MINUTE = 60_000
const SHARDS = 128

/** How far back a chart reaches, and the minutes between the samples that are kept for so long. */
export const RANGES = {
  '2h': { minutes: 120, step: 1 },
  '24h': { minutes: 24 * 60, step: 10 },
  '7d': { minutes: 7 * 24 * 60, step: 60 },
}
export type Range = keyof typeof RANGES

/** What is unknown is null. */
type Figures = [
  channel: string,
  bytes: number | null,
  deadLetters: number | null,
  lags: [group: string, lag: number | null][],
]

export interface Sample {
  at: string
  bytes: number | null
  deadLettersPerMinute: number | null
  lags: Map<string, number | null>
}

const shardOf = (channel: string): number => crc32(channel) % SHARDS

export function shardsOf({ channels, consumers }: Declared, seen: Observation): Map<number, Figures[]> {
  const figures = new Map<string, Figures>()
  for (const channel of channels) {
    const [bytes, rate] = [readTopic(seen, channel, 'bytes'), readTopic(seen, channel, 'deadLettersPerMinute')]
    figures.set(channel.name, [channel.name, bytes.value ?? null, rate.value ?? null, []])
  }
  for (const consumer of consumers)
    figures.get(consumer.channel.name)?.[3].push([consumer.group, readLag(seen, consumer).value ?? null])
  return groupBy(figures.values(), ([channel]) => shardOf(channel))
}

/** The first sample of each step is kept for that step's range. A later round in the same minute replaces it. */
export async function saveSamples(
  tx: Queries,
  broker: string,
  time: string,
  shards: Map<number, Figures[]>,
): Promise<void> {
  const startOf = (step: number): Date => new Date(Math.floor(Date.parse(time) / (step * MINUTE)) * step * MINUTE)
  const at = startOf(1)
  await tx.liveSample.deleteMany({ where: { broker, at } })
  let kept = RANGES['2h']
  for (const range of [RANGES['24h'], RANGES['7d']]) {
    const where = { broker, step: { gte: range.step }, at: { gte: startOf(range.step) } }
    if (!(await tx.liveSample.findFirst({ where, select: { at: true } }))) kept = range
  }
  const common = { broker, at, step: kept.step, expiresAt: new Date(at.getTime() + kept.minutes * MINUTE) }
  await tx.liveSample.createMany({
    data: Array.from(shards, ([shard, rows]) => ({ ...common, shard, figures: JSON.stringify(rows) })),
  })
}

export async function loadSamples(db: Queries, broker: string, channel: string, range: Range): Promise<Sample[]> {
  const { minutes, step } = RANGES[range]
  const rows = await db.liveSample.findMany({
    where: {
      broker,
      shard: shardOf(channel),
      step: { gte: step },
      at: { gte: new Date(Date.now() - minutes * MINUTE) },
    },
    select: { at: true, figures: true },
    orderBy: { at: 'asc' },
  })
  return rows.flatMap(({ at, figures }) =>
    (JSON.parse(figures) as Figures[])
      .filter(([name]) => name === channel)
      .map(([, bytes, deadLettersPerMinute, lags]) => ({
        at: at.toISOString(),
        bytes,
        deadLettersPerMinute,
        lags: new Map(lags),
      })),
  )
}

/** The embedded database has no autovacuum, and would otherwise never reuse the space of a round. */
export async function expireSamples({ db, config }: Pick<Context, 'db' | 'config'>): Promise<void> {
  await db.liveSample.deleteMany({ where: { expiresAt: { lt: new Date() } } })
  if (!config.databaseUrl && (await db.brokerConnection.count()))
    await db.$executeRaw`VACUUM "LiveSample", "BrokerConnection"`
}
