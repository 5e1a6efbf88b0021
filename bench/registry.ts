// The registry on PostgreSQL: its reads while other work runs, and then its rates at the reference estate.

import { setTimeout } from 'node:timers/promises'
import { Instance } from '@/lib/testing/instance'
import startPostgres from '@/lib/testing/postgres'
import { registryClient } from '@/lib/testing/registry'
import { estate } from './estate'
import type { Row } from './measure'
import { changed, fill, share, SUBJECTS, throughputRows, type Work } from './registry-load'
import { RUN_SEED } from './seeded'
import { FRESH, wrk } from './wrk'

/** Runs `background` again and again for as long as `measure` takes. */
async function during<Result>(background: () => Promise<unknown>, measure: () => Promise<Result>): Promise<Result> {
  let isOver = false
  const repeated = (async () => {
    while (!isOver) await background()
  })()
  const [result] = await Promise.all([measure().finally(() => (isOver = true)), repeated])
  return result
}

/** The last of the loads is an import of the estate, which stays. */
async function rowsUnderLoad(instance: Instance, token: string, reads: Work): Promise<Row[]> {
  const { url, admin } = instance
  const { post } = registryClient(
    () => url,
    () => token,
  )
  let visits = 0
  const visit = async (): Promise<void> => {
    await (await fetch(`${url}/schemas/dev.s${visits++ % SUBJECTS}`, { headers: { cookie: admin.cookie } })).text()
    await setTimeout(200)
  }

  const huge = changed(10_000, 0)
  const compare = (): Promise<unknown> =>
    post('/compatibility/subjects/dev.huge/versions', JSON.parse(huge.replace(FRESH, String(visits++))))
  const p99 = async (): Promise<number> => (await wrk(url, { ...reads, token, seconds: 4 })).p99
  const whileComparing = await during(compare, p99)
  const { files } = estate(RUN_SEED)
  let whileImporting = 0
  await during(
    async () => (whileImporting = Math.max(whileImporting, await p99())),
    () => admin('POST /imports', { files }),
  )
  await admin('GET /search', { q: 'order' })
  await visit()
  return [
    await during(visit, () => share(instance, token, { ...reads, work: `${reads.work}, with five pages a second` })),
    { work: 'Reads during 10,000-field comparisons, 99th percentile', figure: whileComparing, unit: 'ms', target: 20 },
    {
      work: 'Reads during an import of the estate, worst 99th percentile',
      figure: whileImporting,
      unit: 'ms',
      target: 20,
    },
  ]
}

export async function* rows(): AsyncGenerator<Row> {
  const stopPostgres = startPostgres()
  const instance = await Instance.withAdmin({ database: 'PostgreSQL' })
  try {
    const { token } = await instance.admin('POST /tokens', { name: 'reader', serviceRole: 'author' })
    const [reads] = await fill(instance, token)
    yield* await rowsUnderLoad(instance, token, reads as Work)
    yield* throughputRows(instance)
  } finally {
    await instance.stop()
    stopPostgres?.()
  }
}
