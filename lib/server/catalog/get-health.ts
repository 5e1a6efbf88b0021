import * as z from 'zod'
import { dayOf } from '@/lib/model/day'
import { waiver } from '@/lib/model/kinds/waiver'
import type { Context } from '../context'
import { driftFindings } from '../live/live-brokers'
import { defineUseCase } from '../use-case'
import { findings } from '../views/engine'
import { paging, text } from '../views/inputs'
import { STANDINGS } from './summarise-health'

const counts = z.array(z.tuple([z.string(), z.int()]))
const CHARTED_DAYS = 180

/** Keeps today's point of the burn-down up to date. */
export async function sampleBaseline({ db, engine }: Context): Promise<void> {
  const { totals } = await engine.run('summariseHealth', { offset: 0, limit: 0 })
  const sample = { day: dayOf(new Date()), count: totals.baseline }
  await db.baselineSample.upsert({ where: { day: sample.day }, create: sample, update: sample })
}

export const getHealth = defineUseCase({
  summary: 'The findings on the published catalog, by team and rule, with the baseline over time and the waivers',
  permission: 'read',
  input: z.strictObject({
    team: text.optional().describe('"-" stands for no owner.'),
    rule: text.optional(),
    standing: z.enum(STANDINGS).optional(),
    ...paging,
  }),
  output: z.object({
    totals: z.record(z.enum(STANDINGS), z.int()),
    byTeam: counts,
    byRule: counts,
    matches: z.int(),
    findings,
    burnDown: z.array(z.object({ day: z.string(), count: z.int() })),
    waivers: z.array(waiver).describe('The first to run out comes first.'),
  }),
  async run({ page, limit, ...filters }, { engine, db, snapshot }) {
    const drift = await driftFindings(db, snapshot.catalog)
    const summary = await engine.run('summariseHealth', { ...filters, drift, offset: (page - 1) * limit, limit })
    const today = { day: dayOf(new Date()), count: summary.totals.baseline }
    const earlier = await db.baselineSample.findMany({
      where: { day: { lt: today.day } },
      orderBy: { day: 'desc' },
      take: CHARTED_DAYS,
    })
    const waivers = snapshot.catalog
      .all('Waiver')
      .toSorted((first, second) => first.expires.localeCompare(second.expires))
    return { ...summary, burnDown: [...earlier.reverse(), today], waivers }
  },
})
