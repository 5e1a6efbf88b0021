// The same instance on PostgreSQL at the reference estate, and then at ten times it.

import { Instance } from '@/lib/testing/instance'
import startPostgres from '@/lib/testing/postgres'
import { Company } from './company'
import type { Row } from './measure'
import { patienceRows, restartRows } from './patience'
import { throughputRows } from './registry-load'
import { sweepRows } from './sweep'

const TIMES = 10

/** None may more than double. */
function growth(small: Row[], large: Row[]): Row[] {
  return large.map(({ work, figure }, index) => {
    const before = small[index]?.figure ?? NaN
    const yardstick = `the reference estate (${Math.round(before)} ms, now ${Math.round(figure)})`
    return { work: `${TIMES}×: ${work}`, figure: figure / before, unit: '×', target: 2, yardstick }
  })
}

export async function* rows(): AsyncGenerator<Row> {
  const stopPostgres = startPostgres()
  const company = new Company(await Instance.withAdmin({ database: 'PostgreSQL' }))
  const memory = (): Row => ({ work: 'Memory after that', figure: company.residentMegabytes(), unit: 'MB' })
  const untargeted = ({ work, figure, unit }: Row): Row => ({ work: `${TIMES}×: ${work}`, figure, unit })
  try {
    await company.addEstate()
    yield* await restartRows(company)
    const small = await patienceRows(company)
    yield* [...small, { ...memory(), target: 500 }]
    yield* await sweepRows(company)
    for (let estates = 1; estates < TIMES; estates++) await company.addEstate()
    yield* (await restartRows(company)).map(untargeted)
    yield* [...growth(small, await patienceRows(company)), untargeted(memory())]
    for await (const row of throughputRows(company.instance)) yield { ...row, work: `${TIMES}×: ${row.work}` }
    yield* (await sweepRows(company)).map(untargeted)
  } finally {
    await company.instance.stop()
    stopPostgres?.()
  }
}
