import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { declaring, group, seeing } from '@/lib/live/testing/clusters'
import { scratchFolder } from '@/lib/testing/command'
import { createDatabase, hasPostgres } from '@/lib/testing/postgres'
import { openDatabase } from '../database/database'
import { expireSamples, loadSamples, saveSamples, shardsOf } from './samples'

let database
beforeAll(
  async () => (database = await openDatabase(hasPostgres ? await createDatabase() : undefined, scratchFolder())),
)
afterAll(() => (vi.useRealTimers(), database.close()))

test('samples are thinned as they age, and gone after a week', async () => {
  const { db } = database
  const start = Date.parse('2030-01-01T00:00:00Z')
  const at = new Date(start)
  await db.brokerConnection.create({
    data: { broker: 'main', security: '', sealedSettings: '', everySeconds: 60, changedAt: at, dueAt: at },
  })
  const lagsAt = async (minute, range) => {
    vi.setSystemTime(start + minute * 60_000)
    await expireSamples({ db, config: {} })
    return (await loadSamples(db, 'main', 'orders.v1', range)).map(({ lags }) => lags.get('invoicing'))
  }
  for (const minute of [3, 3.5, 4, 9, 12, 13, 61, 62]) {
    const seen = seeing({ groups: minute === 13 ? [] : [group('invoicing', { 'orders.v1': minute })] })
    await saveSamples(db, 'main', new Date(start + minute * 60_000).toISOString(), shardsOf(declaring(), seen))
  }
  expect(await lagsAt(63, '2h')).toEqual([3.5, 4, 9, 12, null, 61, 62])
  expect(await lagsAt(600, '24h')).toEqual([3.5, 12, 61])
  expect(await lagsAt(3000, '7d')).toEqual([3.5, 61])
  await lagsAt(8 * 24 * 60, '7d')
  expect(await db.liveSample.count()).toBe(0)
})
