import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer, request } from 'node:http'
import { connect } from 'node:net'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'
import { Client } from 'pg'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { hasValidSignature } from '@/lib/ledger/checkpoint'
import { company } from '@/lib/testing/company'
import { canRunPostgres, ownPostgres, query } from '@/lib/testing/postgres'
import { registryClient, withOptional } from '@/lib/testing/registry'
import { healthOf, logOf } from './testing/logged'
import { PATIENTLY } from './testing/patiently'
import { workloadOn } from './testing/workload'

describe.skipIf(!canRunPostgres)('two replicas on one PostgreSQL', () => {
  let postgres, replica, workload, otherRegistry
  beforeAll(() => {
    postgres = ownPostgres()
    return postgres.remove
  })
  const staff = company(() => ({ env: { DATABASE_URL: postgres.url, EVSEAL_SECRET: 'test'.repeat(8) } }))
  beforeAll(async () => {
    replica = await staff.instance.replica({ noPortal: true })
    workload = await workloadOn(staff)
    await workload.register()
    otherRegistry = registryClient(
      () => replica.url,
      () => workload.token,
    )
  })
  afterAll(() => replica?.stop())

  /** Until it is released, writes stop in the middle of their transactions. */
  async function holdLedger() {
    const client = new Client(postgres.url).on('error', () => undefined)
    await client.connect()
    await client.query('BEGIN; LOCK TABLE "LedgerEntry" IN EXCLUSIVE MODE')
    const waiting = () => query(postgres.url, "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock'")
    return {
      untilOneWaits: () => vi.waitUntil(async () => (await waiting()).length > 0, PATIENTLY),
      release: () => client.end(),
    }
  }

  test('racing publishes serialise, and each notification goes out once', async () => {
    const received = []
    const receiver = createServer(async (incoming, response) => {
      received.push(JSON.parse(await text(incoming)))
      response.end()
    })
    await once(receiver.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void receiver.close())
    const url = `http://127.0.0.1:${receiver.address().port}`
    await staff.admin('POST /webhooks', { name: 'all', url, getsAll: true })

    const authors = [staff.author, replica.withCookie(staff.author.cookie)]
    await Promise.all([...authors, ...authors, ...authors].map((author) => workload.review(author)))
    const twice = await staff.propose(staff.author, { kind: 'Domain', name: 'dev.twice' })
    const outcomes = await Promise.allSettled(authors.map((by) => by('POST /proposals/:id/publish', { id: twice })))
    expect(outcomes.map(({ reason }) => reason?.status ?? 200).sort()).toEqual([200, 409])
    await workload.expectIntact()

    const unsent = () => query(postgres.url, `SELECT FROM "OutboxMessage" WHERE state <> 'sent'`)
    await expect.poll(unsent, PATIENTLY).toEqual([])
    const published = received.filter(({ type }) => type === 'evseal.proposal.published')
    expect(published.map(({ data }) => data.proposal.id).sort()).toEqual([1, 2, 3, 4, 5, 6, 7])
    expect(new Set(received.map(({ id }) => id)).size).toBe(received.length)
    await staff.admin('DELETE /webhooks/:name', { name: 'all' })
  })

  test('a slow change on one is not starved by a stream of registrations on the other, nor they by it', async () => {
    let isStreaming = true
    let count = 0
    const streams = [1, 2, 3, 4].map(async () => {
      while (isStreaming) await otherRegistry.register(`dev.stream${count}`, withOptional(`f${count++}`))
    })
    const many = Array.from({ length: 150 }, (_, index) => ({
      kind: 'Schema',
      name: `dev.slow${index}`,
      format: 'avro',
      text: withOptional(...Array.from({ length: 30 }, (_, field) => `f${index}_${field}`)),
    }))
    try {
      expect((await staff.publish(await staff.propose(staff.author, ...many))).published).toHaveLength(many.length)
      await workload.register()
    } finally {
      isStreaming = false
      await Promise.all(streams)
    }
    await workload.expectIntact()
  })

  test("what one has acknowledged, the other's registry serves", async () => {
    const id = await workload.registry.register('dev.shared', withOptional('first'))
    expect(await otherRegistry.get(`/schemas/ids/${id}`)).toMatchObject({ schema: withOptional('first') })
    await workload.registry.register('dev.shared', withOptional('second'))
    await expect.poll(() => otherRegistry.get('/subjects/dev.shared/versions'), PATIENTLY).toEqual([1, 2])
  })

  test('once one has replaced the signing key, the other signs with the new one', async () => {
    await otherRegistry.register('dev.signed', withOptional('first'))
    const { publicKey } = await staff.instance.admin('POST /ledger/keys', {})
    await otherRegistry.register('dev.signed', withOptional('second'))
    const { checkpoint } = await staff.instance.admin('GET /ledger/checkpoint', {})
    expect([checkpoint.publicKey, hasValidSignature(checkpoint)]).toEqual([publicKey, true])
  })

  test.each(['fast', 'immediate'])('they outlive a %s stop of PostgreSQL in mid-transaction', async (mode) => {
    const { instance } = staff
    const { id, subject, schema } = workload.registered[0]
    const logged = logOf(instance).length
    const ledger = await holdLedger()
    const writers = workload.untilFailure()
    await ledger.untilOneWaits()
    postgres.stop(mode)
    await ledger.release()

    const outage = { status: 503, message: expect.stringContaining('The database does not answer') }
    for (const failure of await writers) expect(failure, instance.log).toMatchObject(outage)
    await expect.poll(() => Promise.all([instance, replica].map(healthOf)), PATIENTLY).toEqual([503, 503])
    for (const registry of [workload.registry, otherRegistry]) {
      expect(await registry.get(`/schemas/ids/${id}`)).toMatchObject({ schema })
      expect(await registry.register(subject, schema)).toBe(id)
      // It may exist, for all that a replica knows, and clients remember a 404.
      await expect(registry.get('/schemas/ids/999999')).rejects.toMatchObject(outage)
    }
    await expect(staff.author('GET /me', {})).rejects.toMatchObject(outage)
    await expect(instance.signIn(staff.author.email)).rejects.toThrow('Unavailable')
    const page = await fetch(`${instance.url}/events`, { headers: { cookie: staff.author.cookie } })
    expect({ status: page.status, message: await page.text() }).toEqual(outage)
    await setTimeout(1100)

    postgres.start()
    await expect.poll(() => Promise.all([instance, replica].map(healthOf)), PATIENTLY).toEqual([200, 200])
    await workload.review()
    await workload.review(replica.withCookie(staff.author.cookie))
    await workload.expectIntact()
    const lines = logOf(instance).slice(logged)
    const events = lines.map(({ event }) => event).filter((event) => event !== 'refused')
    expect(
      events.filter((event) => event !== 'database.failed'),
      instance.log,
    ).toEqual(['database.recovered'])
    expect(lines.length).toBeLessThan(8)
  })

  test('a database that hangs on a lock is taken for down, but what was under way may finish', async () => {
    const client = new Client(postgres.url)
    await client.connect()
    await client.query('BEGIN; LOCK TABLE "Head"')
    const underWay = staff.author('GET /me', {})
    await expect.poll(() => healthOf(staff.instance), PATIENTLY).toBe(503)
    await expect(staff.author('GET /me', {})).rejects.toMatchObject({ status: 503 })
    await expect(workload.register()).rejects.toMatchObject({ status: 503 })
    // As long as it takes to hang up on one that is frozen.
    await setTimeout(12_000)
    await client.end()
    expect(await underWay).toMatchObject({ name: 'author' })
    await expect.poll(() => Promise.all([staff.instance, replica].map(healthOf)), PATIENTLY).toEqual([200, 200])
  })

  test('a request that was under way when the database froze fails too', async () => {
    const backends = await query(postgres.url, 'SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()')
    const postmaster = parseInt(readFileSync(join(postgres.data, 'postmaster.pid'), 'utf8'))
    const pids = [postmaster, ...backends.map(({ pid }) => pid)].join(' ')
    // It passes over a backend that has ended meanwhile.
    const signal = (name) => spawnSync('sh', ['-c', `kill -${name} ${pids}`])
    signal('STOP')
    const outcomes = await Promise.allSettled([staff.author('GET /me', {}), workload.register()])
    signal('CONT')
    expect(outcomes.map(({ reason }) => reason?.status)).toEqual([503, 503])
    await expect.poll(() => Promise.all([staff.instance, replica].map(healthOf)), PATIENTLY).toEqual([200, 200])
    await workload.register()
  })

  test('SIGTERM lets a write finish, and waits for no idle connection', async () => {
    const { port } = new URL(replica.url)
    const unused = connect(Number(port), '127.0.0.1').on('error', () => undefined)
    await once(unused, 'connect')
    const ledger = await holdLedger()
    const write = request(`${replica.url}/registry/subjects/dev.last/versions`, {
      method: 'POST',
      headers: { authorization: `Bearer ${workload.token}`, connection: 'keep-alive' },
    }).end(JSON.stringify({ schema: withOptional('last') }))
    await ledger.untilOneWaits()

    const stopped = replica.stop()
    await once(unused.resume(), 'close')
    await ledger.release()
    const [response] = await once(write, 'response')
    const { id } = JSON.parse(await text(response))
    await vi.waitUntil(() => replica.exitCode !== null, { timeout: 15_000 })
    await stopped
    expect(replica.exitCode).toBe(0)
    expect(await workload.registry.get(`/schemas/ids/${id}`)).toMatchObject({ schema: withOptional('last') })
    expect(
      logOf(replica)
        .map(({ event }) => event)
        .filter((event) => /^st/.test(event)),
    ).toEqual(['started', 'stopping', 'stopped'])
  })
})
