import { spawn } from 'node:child_process'
import { request } from 'node:http'
import { once } from 'node:events'
import { statSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { afterAll, describe, expect, test } from 'vitest'
import { cleanEnvironment, evseal } from '@/lib/testing/command'
import { company } from '@/lib/testing/company'
import { Instance } from '@/lib/testing/instance'
import { onEachDatabase } from '@/lib/testing/on-each-database'
import { createDatabase, query } from '@/lib/testing/postgres'

const serve = (instance, args = [], env = {}) =>
  evseal(['serve', '--port', '0', '--data', instance.folder, ...args], { env: { ...instance.env, ...env } })

onEachDatabase((database) => {
  const staff = company({ database })

  if (database === 'embedded') {
    test('the data folder is private, and a second server on it is refused', async () => {
      expect(statSync(staff.instance.folder).mode & 0o077).toBe(0)
      expect(await serve(staff.instance)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('Another evseal is using'),
      })
    })
  }

  test("the demo refuses a real instance's data, and so does a server with another secret", async () => {
    await staff.instance.stop()
    expect(await serve(staff.instance, ['--demo'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("a real instance's data"),
    })
    expect(await serve(staff.instance, [], { EVSEAL_SECRET: 'x'.repeat(32) })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('another secret'),
    })
  })

  if (database === 'PostgreSQL') {
    test('a new database that could not hold every text is refused', async () => {
      const DATABASE_URL = await createDatabase('ENCODING LATIN1 TEMPLATE template0')
      expect(await serve(staff.instance, [], { DATABASE_URL })).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('encoding is LATIN1'),
      })
    })

    test('a database that a newer release has migrated is refused', async () => {
      await query(staff.instance.env.DATABASE_URL, "INSERT INTO evseal_migrations VALUES ('9999_future')")
      expect(await serve(staff.instance)).toMatchObject({ code: 1, stderr: expect.stringContaining('A newer evseal') })
    })
  }
})

describe('the demo', () => {
  let demo
  afterAll(() => demo?.stop())

  test('has a proposal in each state, and keeps its data across a restart', async () => {
    demo = await Instance.start({ demo: true })
    expect(Object.keys(demo.tokens)).toEqual(['admin', 'author', 'approver', 'security', 'ci'])
    const statuses = async () =>
      (await demo.withToken(demo.tokens.ci)('GET /proposals', {})).proposals.map(({ status }) => status)
    expect(await statuses()).toEqual(['in-review', 'in-review', 'blocked', 'changes-requested', 'ready'])
    expect((await demo.evseal(demo.tokens.ci, ['publish', '3'])).code).toBe(0)
    await demo.stop()
    await demo.launch()
    expect(await statuses()).toHaveLength(4)
  })

  test('answers on loopback only', async () => {
    const [response] = await once(
      request(`${demo.url}/sign-in`, { headers: { host: 'rebound.example' } }).end(),
      'response',
    )
    expect(response.resume().statusCode).toBe(403)
    expect(await evseal(['serve', '--demo', '--host', '0.0.0.0'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('loopback only'),
    })
  })
})

test('a signal to "npm start" stops the server', async () => {
  const args = ['start', '--silent', '--ignore-scripts', '--', '--demo', '--no-portal', '--port', '0']
  const npm = spawn('npm', args, { env: cleanEnvironment })
  await once(npm.stdout, 'data')
  npm.kill('SIGTERM')
  expect(await text(npm.stderr)).toContain('"event":"stopped"')
})

test('a setting that makes no sense is named before anything starts', async () => {
  const { code, stderr } = await evseal(['serve', '--port', '0'], {
    env: { EVSEAL_OIDC_ROLES: 'staff,ops=boss', DATABASE_URL: 'mysql://secret@127.0.0.1/x' },
  })
  expect([code, stderr]).toEqual([2, expect.stringMatching(/DATABASE_URL must.*\nEVSEAL_OIDC_ROLES must/)])
  expect(stderr).not.toContain('secret')
})
