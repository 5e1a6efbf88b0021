import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { Client } from 'pg'
import { expect, onTestFinished, test, vi } from 'vitest'
import { scratchFolder } from '@/lib/testing/command'
import { company } from '@/lib/testing/company'
import { Instance } from '@/lib/testing/instance'
import { onEachDatabase } from '@/lib/testing/on-each-database'
import { query } from '@/lib/testing/postgres'
import { pauses } from './testing/seeded'
import { workloadOn } from './testing/workload'

const KILLS = Number(process.env.TEST_KILLS ?? 3)
const KILLS_AT_START = Math.ceil(KILLS / 10)
const timeout = 120_000 + KILLS * 30_000

const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 5 })

async function killWhen(instance, condition, pause = 0) {
  const launched = instance.launch().catch(() => undefined)
  await until(condition)
  await setTimeout(pause)
  await instance.stop('SIGKILL')
  await launched
}

async function killEmbeddedStart(instance, pause) {
  const sockets = () =>
    readdirSync(instance.env.TMPDIR).filter((name) => existsSync(join(instance.env.TMPDIR, name, '.s.PGSQL.5432')))
  await killWhen(instance, () => existsSync(join(instance.folder, 'postgres.new/global')), pause)
  // Migrations begin as soon as the database listens.
  const before = sockets().length
  await killWhen(instance, () => sockets().length > before, pause)
}

async function killPostgresStart(instance, pause) {
  const url = instance.env.DATABASE_URL
  const other = new Client(url)
  await other.connect()
  // The first migration creates many tables before this one, and then waits.
  await other.query('BEGIN; CREATE TABLE "Webhook" ()')
  const waiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
  await killWhen(instance, async () => (await query(url, waiting)).length > 0)
  await other.end()
  await killWhen(instance, async () => (await query(url, `SELECT to_regclass('"Head"') AS head`))[0].head, pause)
}

onEachDatabase((database) => {
  const staff = company({ database })

  test(`${KILLS} kills under writes lose nothing acknowledged, and leave nothing half done`, { timeout }, async () => {
    const { instance } = staff
    const workload = await workloadOn(staff)
    await workload.review()
    instance.options.noPortal = true
    for (const pause of pauses(KILLS, 600)) {
      const before = workload.registered.length
      const writers = workload.untilFailure()
      await until(() => workload.registered.length > before)
      await setTimeout(pause)
      await instance.stop('SIGKILL')
      expect((await writers).filter(({ status }) => status > 200)).toEqual([])
      await instance.launch()
    }
    await workload.expectIntact()
    expect(instance.log).not.toContain('"level":"error"')
  })

  test('a first start that is killed, also while it migrates, leaves what the next can use', { timeout }, async () => {
    for (const pause of pauses(KILLS_AT_START, 300)) {
      const instance = await Instance.prepare({ database, noPortal: true, env: { TMPDIR: scratchFolder() } })
      onTestFinished(() => instance.stop('SIGKILL'))
      await (database === 'embedded' ? killEmbeddedStart : killPostgresStart)(instance, pause)
      await instance.launch()
      const founder = { name: 'Admin', email: 'admin@example.com', password: 'a long password' }
      const accepted = await instance.withToken(new URL(instance.setupUrl).hash.slice(1))(
        'POST /invitation/accept',
        founder,
      )
      expect(accepted).toEqual({ email: founder.email })
      await instance.stop()
    }
  })
})
