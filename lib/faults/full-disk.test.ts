import { execFileSync, spawnSync } from 'node:child_process'
import { chmodSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { scratchFolder } from '@/lib/testing/command'
import { company } from '@/lib/testing/company'
import { canRunPostgres, ownPostgres } from '@/lib/testing/postgres'
import { BEYOND_THIS_MACHINE, findProgram } from '@/lib/testing/programs'
import { healthOf, logOf } from './testing/logged'
import { workloadOn } from './testing/workload'

const MEBIBYTES = 100

/** Only root can mount one. */
function smallDisk() {
  const folder = scratchFolder()
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${MEBIBYTES}m`, 'tmpfs', folder]).status !== 0) return undefined
  chmodSync(folder, 0o755)
  const filler = join(folder, 'filler')
  return {
    folder,
    fill: () => expect(() => writeFileSync(filler, Buffer.alloc(MEBIBYTES * 2 ** 20))).toThrow('ENOSPC'),
    free: () => rmSync(filler),
    unmount: () => void execFileSync('umount', ['--lazy', folder]),
  }
}

async function expectToSurvive(staff, { fill, free }) {
  const { instance } = staff
  const workload = await workloadOn(staff)
  await Promise.all([workload.register(), workload.review()])
  fill()
  for (const failure of await workload.untilFailure())
    expect(failure, instance.log).toMatchObject({
      status: 503,
      message: expect.stringMatching(/disk (is|may be) full/),
    })
  const { id, schema } = workload.registered[0]
  expect(await workload.registry.get(`/schemas/ids/${id}`)).toMatchObject({ schema })

  free()
  await expect.poll(() => workload.review().then(() => healthOf(instance)), { timeout: 60_000 }).toBe(200)
  await workload.expectIntact()
  expect(logOf(instance).filter(({ event }) => !/^(library|started|refused|database\.)/.test(event))).toEqual([])
}

const canMount = (() => {
  const disk = smallDisk()
  disk?.unmount()
  return disk !== undefined
})()

const ON_A_FULL_DISK = `loses nothing on a full disk${canMount ? '' : ` ${BEYOND_THIS_MACHINE}`}`

describe.skipIf(!findProgram('prlimit'))('the embedded database', () => {
  let disk
  beforeAll(() => (disk = smallDisk())?.unmount)
  const staff = company(() => ({ folder: disk && join(disk.folder, 'data') }))

  // The log is written in place, so a full disk seldom stops it. This stops it at once.
  test('loses nothing when its log cannot be written, and starts again by itself', async () => {
    const limit = (size) => execFileSync('prlimit', [`--pid=${staff.instance.pid}`, `--fsize=${size}:`])
    await expectToSurvive(staff, { fill: () => limit(1), free: () => limit('unlimited') })
    expect(logOf(staff.instance)).toContainEqual(expect.objectContaining({ event: 'database.stopped' }))
  })

  test.skipIf(!canMount)(ON_A_FULL_DISK, () => expectToSurvive(staff, disk))
})

describe.skipIf(!canMount || !canRunPostgres)('PostgreSQL', () => {
  let disk, postgres
  beforeAll(() => {
    disk = smallDisk()
    postgres = ownPostgres(disk.folder)
    return () => [postgres.remove(), disk.unmount()]
  })
  const staff = company(() => ({ env: { DATABASE_URL: postgres.url } }))

  test(ON_A_FULL_DISK, () => expectToSurvive(staff, disk))
})
