import * as z from 'zod'
import { found } from '../refusal'
import { type Call, defineUseCase } from '../use-case'
import { text } from '../views/inputs'
import { liveConsumersOf, liveViews } from './get-live'
import { loadSamples, type Range, RANGES, type Sample } from './samples'
import type { consumerState, LiveViews } from './views'

const MOST_CONSUMERS = 12

const input = z.strictObject({ name: text, range: z.enum(Object.keys(RANGES) as [Range]).default('2h') })

const chart = z.object({
  measure: z.enum(['lag', 'deadLettersPerMinute', 'bytes']),
  channel: z.string(),
  service: z.string().optional(),
  group: z.string().optional(),
  limit: z.number().optional(),
  stepSeconds: z.int().describe('The usual time between two points. A longer one is a time that is unknown.'),
  points: z.array(z.tuple([z.string(), z.number().nullable()])).describe('Null is unknown.'),
})
type Chart = z.infer<typeof chart>
type Series = Omit<Chart, 'stepSeconds' | 'points'>

const output = z.object({ from: z.string(), to: z.string(), charts: z.array(chart) })

/** Of the consumers that are furthest behind. */
function seriesOfConsumers(consumers: z.infer<typeof consumerState>[]): Series[] {
  const shown = consumers
    .toSorted((first, second) => (second.lag.value ?? 0) - (first.lag.value ?? 0))
    .slice(0, MOST_CONSUMERS)
  const failures = new Map(
    shown.flatMap(({ deadLetters }) => (deadLetters ? [[deadLetters.channel, deadLetters.limit]] : [])),
  )
  return [
    ...shown.map(({ channel, service, group, lagLimit }): Series => ({
      measure: 'lag',
      channel,
      service,
      group,
      limit: lagLimit,
    })),
    ...Array.from(failures, ([channel, limit]): Series => ({ measure: 'deadLettersPerMinute', channel, limit })),
  ]
}

async function chartsOf(
  { db, snapshot }: Call,
  views: LiveViews,
  range: Range,
  wanted: Series[],
): Promise<z.infer<typeof output>> {
  const { minutes, step } = RANGES[range]
  const loaded = new Map<string, Sample[]>()
  const charts: Chart[] = []
  for (const series of wanted) {
    const { measure, channel, group = '' } = series
    const broker = views.brokerOf(snapshot.catalog.get('Channel', channel))
    if (!broker) continue
    const samples = loaded.get(channel) ?? (await loadSamples(db, broker.name, channel, range))
    loaded.set(channel, samples)
    charts.push({
      ...series,
      stepSeconds: Math.max(step * 60, broker.connection.everySeconds),
      points: samples.map((sample) => [
        sample.at,
        measure === 'lag' ? (sample.lags.get(group) ?? null) : sample[measure],
      ]),
    })
  }
  const now = Date.now()
  return { from: new Date(now - minutes * 60_000).toISOString(), to: new Date(now).toISOString(), charts }
}

export const getChannelCharts = defineUseCase({
  summary: "The samples of a channel's size, lag and dead-letter rate",
  permission: 'read',
  input,
  output,
  async run({ name, range }, call) {
    const views = await liveViews(call)
    const topic = views.topic(found(call.snapshot.catalog.get('Channel', name), `Channel named "${name}"`))
    const own: Series[] = [
      ...(topic?.deadLettersPerMinute ? [{ measure: 'deadLettersPerMinute', channel: name } as const] : []),
      { measure: 'bytes', channel: name },
    ]
    return chartsOf(call, views, range, [...seriesOfConsumers(topic?.consumers ?? []), ...own])
  },
})

export const getServiceCharts = defineUseCase({
  summary: "The samples of a service's lag and dead-letter rate, and of the size of what it produces",
  permission: 'read',
  input,
  output,
  async run({ name, range }, call) {
    const { catalog } = call.snapshot
    const views = await liveViews(call)
    const service = found(catalog.get('Service', name), `Service named "${name}"`)
    const produced = [...new Set(service.produces?.map(({ channel }) => channel))].slice(0, MOST_CONSUMERS)
    const sizes = produced.map((channel): Series => ({ measure: 'bytes', channel }))
    return chartsOf(call, views, range, [...seriesOfConsumers(liveConsumersOf(views, catalog, service)), ...sizes])
  },
})
