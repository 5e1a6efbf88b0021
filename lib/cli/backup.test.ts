import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { evseal, scratchFolder } from '@/lib/testing/command'
import { company } from '@/lib/testing/company'
import { Instance } from '@/lib/testing/instance'
import { createDatabase, hasPostgres } from '@/lib/testing/postgres'
import { registryClient, withOptional } from '@/lib/testing/registry'

const staff = company({})
const folder = scratchFolder()
const [backup, checkpoint] = [join(folder, 'evseal.backup'), join(folder, 'checkpoint.json')]
let token, orders, waiting, before, secretFile

const registryOf = (instance) =>
  registryClient(
    () => instance.url,
    () => token,
    { 'Confluent-Accept-Unknown-Properties': 'true' },
  )
const stopped = (instance) => (onTestFinished(() => instance.stop()), instance)

beforeAll(async () => {
  const { instance, admin, author, approver } = staff
  ;({ token } = await admin('POST /tokens', { name: 'operator' }))
  orders = await staff.importOrders()
  await staff.publish(await staff.approve(await staff.propose(author, orders.withOptional('coupon')), approver))
  await admin('POST /ledger/keys', {})
  waiting = await staff.approve(
    await staff.propose(author, { ...orders.channel, description: 'Orders. \u2028\\n😀' }),
    approver,
  )
  await registryOf(instance).register(':.eu:dev.a', withOptional())
  before = await registryOf(instance).get('/schemas')
  await instance.evseal(token, ['verify', '--save-checkpoint', checkpoint])
  secretFile = join(instance.folder, 'secret')
  expect(await instance.evseal(token, ['backup', backup])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('does not hold the secret'),
  })
})

/** The old token, password, ids, votes and keys all work, and what is added follows on from them. */
async function expectCarriedOver(instance) {
  expect(await registryOf(instance).get('/schemas')).toEqual(before)
  const author = await instance.signIn(staff.author.email)
  await author('POST /proposals/:id/publish', { id: waiting })
  expect(await staff.propose(author, orders.withOptional('gift'))).toBe(waiting + 1)
  expect(await registryOf(instance).register('dev.b', '"int"')).toBe(3)
  expect(await instance.evseal(token, ['verify', '--checkpoint', checkpoint])).toMatchObject({ code: 0 })
}

test('a backup is private, and holds no secret, token or session', () => {
  expect(statSync(backup).mode & 0o077).toBe(0)
  const text = gunzipSync(readFileSync(backup)).toString()
  for (const kept of [readFileSync(secretFile, 'utf8'), token, '"Session"']) expect(text).not.toContain(kept)
})

test('it is restored into a running instance that is new, and never over a catalog', async () => {
  const fresh = stopped(await Instance.withAdmin())
  const { token: own } = await fresh.admin('POST /tokens', { name: 'restorer' })
  expect(await fresh.evseal(own, ['restore', backup])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--secret-file'),
  })

  const lines = gunzipSync(readFileSync(backup)).toString().split('\n')
  const flawed = {
    'ends early': gzipSync(lines.slice(0, 20).join('\n')),
    'unexpected end': readFileSync(backup).subarray(0, -20),
    'still gzipped': Buffer.from('hello'),
    'another format': gzipSync('{}'),
    'outside any table': gzipSync(lines.join('\n').replace('["table","Head"]', '["table","pg_class"]')),
    'Upgrade evseal': gzipSync(lines.join('\n').replace('"0001_initial"', '"0001_initial","9999_later"')),
  }
  for (const [cause, bytes] of Object.entries(flawed)) {
    writeFileSync(join(folder, 'flawed'), bytes)
    expect(
      (await fresh.evseal(own, ['restore', join(folder, 'flawed'), '--secret-file', secretFile])).stderr,
    ).toContain(cause)
  }

  expect(await fresh.evseal(own, ['restore', backup, '--secret-file', secretFile])).toMatchObject({ code: 0 })
  await expectCarriedOver(fresh)
  await expect(fresh.admin('GET /me', {})).rejects.toMatchObject({ status: 401 })
  expect(await fresh.evseal(token, ['restore', backup, '--secret-file', secretFile])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already has a catalog'),
  })
})

test('only an admin takes or restores one, and a failed backup leaves the last one alone', async () => {
  const { token: authors } = await staff.author('POST /tokens', { name: 'curious' })
  const kept = readFileSync(backup)
  for (const command of ['backup', 'restore'])
    expect((await staff.instance.evseal(authors, [command, backup])).stderr).toContain('role admin')
  expect(readFileSync(backup)).toEqual(kept)
  expect(readdirSync(folder).filter((name) => name.endsWith('.partial'))).toEqual([])
})

describe.skipIf(!hasPostgres)('on PostgreSQL', () => {
  test('a backup moves the embedded database there, where a lost password is reset while it runs', async () => {
    const env = { DATABASE_URL: await createDatabase(), EVSEAL_SECRET: 'another secret'.repeat(3) }
    expect(await evseal(['restore', backup, '--secret-file', secretFile], { env })).toMatchObject({ code: 0 })
    const moved = stopped(await Instance.start({ env }))
    await expectCarriedOver(moved)

    const session = await moved.signIn(staff.admin.email)
    const { password } = JSON.parse((await evseal(['reset-password', 'Admin@example.com', '--json'], { env })).stdout)
    await expect(session('GET /me', {})).rejects.toMatchObject({ status: 401 })
    await expect(moved.signIn(staff.admin.email)).rejects.toThrow()
    expect((await moved.signIn(staff.admin.email, password)).id).toBe(staff.admin.id)
    expect(await evseal(['reset-password', 'nobody@example.com'], { env })).toMatchObject({ code: 2 })
  })
})

test.each(readdirSync('prisma/released'))('what the release of %s stored opens whole', async (release) => {
  const [fixture, data] = [join('prisma/released', release), scratchFolder()]
  const stored = gunzipSync(readFileSync(join(fixture, 'demo.backup'))).toString()
  const rowsOf = (table) =>
    stored
      .split(`["table","${table}"]\n`)[1]
      .split(/^\[/m)[0]
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
  expect(
    await evseal(['restore', join(fixture, 'demo.backup'), '--data', data, '--secret-file', join(fixture, 'secret')]),
  ).toMatchObject({ code: 0 })
  // The embedded database's files belong to one major version. Moving to another takes a migration of the folder.
  expect(readFileSync(join(data, 'postgres/PG_VERSION'), 'utf8').trim()).toBe('19')

  const demo = stopped(await Instance.start({ demo: true, folder: data }))
  const api = demo.withToken(demo.tokens.admin)
  expect(
    await demo.evseal(demo.tokens.admin, ['verify', '--checkpoint', join(fixture, 'checkpoint.json')]),
  ).toMatchObject({ code: 0 })
  const { get } = registryClient(
    () => demo.url,
    () => demo.tokens.admin,
  )
  for (const { subject, version, schemaId } of rowsOf('SchemaVersion')) {
    expect((await get(`/subjects/${encodeURIComponent(subject)}/versions/${version}?deleted=true`)).id).toBe(schemaId)
  }
  // The registry's settings and deletions came after the first release.
  if (release !== '0001_initial') {
    expect(await get('/subjects/dev.pings-value/versions')).toEqual([1, 3])
    expect(await get('/config/dev.pings-value')).toMatchObject({ compatibilityLevel: 'FULL' })
    expect(await get('/mode/:.eu:dev.pings-value')).toEqual({ mode: 'READONLY' })
  }
  for (const { id, title } of rowsOf('Proposal')) expect((await api('GET /proposals/:id', { id })).title).toBe(title)
})
