import { execFileSync } from 'node:child_process'
import { renameSync, rmSync } from 'node:fs'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { Instance } from '@/lib/testing/instance'
import { canRunPostgres, ownPostgres } from '@/lib/testing/postgres'
import { registryClient, withOptional } from '@/lib/testing/registry'
import { healthOf, logOf } from './testing/logged'
import { PATIENTLY } from './testing/patiently'

/** An instance that has acknowledged `dev.lost`, and a way to put back the database from before that. */
async function aheadOfStandby() {
  const postgres = ownPostgres()
  onTestFinished(postgres.remove)
  const instance = await Instance.withAdmin({ env: { DATABASE_URL: postgres.url, EVSEAL_SECRET: 'test'.repeat(8) } })
  onTestFinished(() => instance.stop('SIGKILL'))
  const { token } = await instance.admin('POST /tokens', { name: 'producer', serviceRole: 'author' })
  const registryOf = (server) =>
    registryClient(
      () => server.url,
      () => token,
    )
  const whileStopped = (work) => (postgres.stop('fast'), work(), postgres.start())

  const registry = registryOf(instance)
  await registry.register('dev.kept', withOptional('kept'))
  whileStopped(() => execFileSync('cp', ['-a', postgres.data, `${postgres.data}.standby`]))
  const lostId = await vi.waitFor(() => registry.register('dev.lost', withOptional('lost')), PATIENTLY)
  const failOver = () =>
    whileStopped(() => {
      rmSync(postgres.data, { recursive: true })
      renameSync(`${postgres.data}.standby`, postgres.data)
    })
  const report = async () => {
    await expect.poll(() => instance.exitCode, PATIENTLY).toBe(1)
    return logOf(instance).find(({ event }) => event === 'database.rewound')
  }
  return { instance, registryOf, failOver, report, lost: { subject: 'dev.lost', version: 1, id: lostId } }
}

describe.skipIf(!canRunPostgres)('a failover to a standby that lagged', () => {
  test('the server reserves the lost ids and exits, and a lost schema gets its id back', async () => {
    const { instance, registryOf, failOver, report, lost } = await aheadOfStandby()
    failOver()
    expect(await report()).toMatchObject({ lost: [lost], reused: [] })

    const registry = registryOf(await instance.launch())
    expect(await healthOf(instance)).toBe(200)
    expect(await registry.register('dev.other', withOptional('other'))).toBe(lost.id + 1)
    expect(await registry.register('dev.lost', withOptional('lost'))).toBe(lost.id)
  })

  test('it is noticed though another replica has meanwhile written further', async () => {
    const { instance, registryOf, failOver, report, lost } = await aheadOfStandby()
    process.kill(instance.pid, 'SIGSTOP')
    failOver()
    const replica = await instance.replica({ noPortal: true })
    onTestFinished(() => replica.stop())
    for (const name of ['a', 'b', 'c']) await registryOf(replica).register(`dev.${name}`, withOptional(name))
    process.kill(instance.pid, 'SIGCONT')
    expect(await report()).toMatchObject({ lost: [], reused: [lost] })
  })
})
