// On librdkafka's mock cluster, which a test can stop.

import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { connect, createServer, type Socket } from 'node:net'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { kafkaUsers, type KafkaUsers } from '@/lib/server/live/testing/kafka-users'
import { liveOrders } from '@/lib/server/live/testing/live-orders'
import { company } from '@/lib/testing/company'
import { asFiles } from '@/lib/testing/orders'
import { hasPostgres, query } from '@/lib/testing/postgres'
import { findProgram } from '@/lib/testing/programs'
import { hasPython } from '@/lib/testing/python'

const eventually = (check) => vi.waitFor(check, { timeout: 40_000, interval: 100 })
const promtool = findProgram('promtool')

async function listening(onConnection: (socket: Socket) => void) {
  const server = createServer((socket) => onConnection(socket.on('error', () => undefined))).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  return `127.0.0.1:${server.address().port}`
}

function relay(socket: Socket, users: KafkaUsers) {
  socket.pipe(connect(Number(users.servers[0].split(':')[1]), '127.0.0.1').on('error', () => undefined)).pipe(socket)
}

async function importing(staff, users: KafkaUsers) {
  const shop = await liveOrders(users)
  await staff.admin('POST /imports', { files: asFiles(shop.all) })
  await users.produce(shop.filler(10))
  await users.commit({ [shop.group]: [[shop.topic, 0, 1]] })
  const lag = async (api = staff.author) =>
    (await api('GET /services/:name/live', { name: shop.consumer.name })).consumers[0]?.lag
  const alerts = async () =>
    (await staff.billing('GET /notifications', {})).notifications
      .map(({ text }) => text)
      .filter((text) => text.includes(`lag of ${shop.prefix}`))
  return { ...shop, lag, alerts }
}

describe.skipIf(!hasPython)('with a broker', () => {
  const staff = company({})
  let users: KafkaUsers
  let token: string
  const scrape = (bearer = token) =>
    fetch(`${staff.instance.url}/metrics`, { headers: { authorization: `Bearer ${bearer}` } })
  beforeAll(async () => {
    users = await kafkaUsers('')
    token = (await staff.author('POST /tokens', { name: 'prometheus' })).token
  })
  afterAll(() => users?.stop())

  test('only an admin says where the server connects, and the credentials never come back', async () => {
    const { broker, connection } = await importing(staff, users)
    const password = 'pass-8f3a-word'
    const settings = { servers: users.servers, sasl: { mechanism: 'plain', username: 'name-8f3a', password } }
    for (const route of ['POST /brokers/:name/connection', 'POST /brokers/:name/connection/test'])
      await expect(staff.author(route, { name: broker.name, settings })).rejects.toThrow('admin')
    await staff.admin('POST /brokers/:name/connection', { ...connection, settings })

    const tested = await staff.admin('POST /brokers/:name/connection/test', { name: broker.name })
    const listed = await staff.admin('GET /brokers', {})
    await staff.admin('DELETE /brokers/:name/connection', { name: broker.name })
    const ledger = await staff.admin('GET /ledger', { subject: `Broker/${broker.name}` })
    expect(tested.checks).toMatchObject([{ what: 'Connect', outcome: 'fails' }])
    expect(listed.brokers).toMatchObject([{ connection: { security: 'No TLS, SASL PLAIN' } }])
    expect(ledger.entries.map(({ action }) => action).slice(0, 2)).toEqual([
      'broker-connection.removed',
      'broker-connection.changed',
    ])
    expect(JSON.stringify([tested, listed, ledger, staff.instance.log])).not.toContain('8f3a')
  })

  test.each([
    [{ servers: ['kafka'] }, 'host and port'],
    [{ servers: ['127.0.0.1:70000'] }, 'below 65536'],
    [{ servers: [] }, 'servers'],
    [{ servers: ['127.0.0.1:0'], tls: { authority: 'nonsense' } }, 'PEM'],
    [{ servers: ['127.0.0.1:0'], tls: { key: 'alone' } }, 'both a certificate and its key'],
  ])('the settings %j are refused', async (settings, says) => {
    await expect(staff.admin('POST /brokers/:name/connection', { name: 'any', settings })).rejects.toThrow(says)
  })

  test('a broker that never answers holds up no page and no shutdown', async () => {
    const { broker, topic, lag } = await importing(staff, users)
    const reached = vi.fn()
    await staff.admin('POST /brokers/:name/connection', {
      name: broker.name,
      settings: { servers: [await listening(reached)] },
    })
    await eventually(() => expect(reached).toHaveBeenCalled())
    const stillWaiting = { unknown: { since: expect.any(String), reason: 'The first round has not finished.' } }
    expect(await lag()).toEqual(stillWaiting)
    expect((await staff.author('GET /channels/:name/live', { name: topic })).live.bytes).toEqual(stillWaiting)
    await staff.instance.stop()
    await staff.instance.launch()
    // The round was given up, and not waited for.
    expect(await lag()).toEqual(stillWaiting)
    await staff.admin('DELETE /brokers/:name/connection', { name: broker.name })
  })

  test('a broker that goes down is unknown, and neither zero nor recovered', async () => {
    const { broker, connection, topic, group, lag, alerts } = await importing(staff, users)
    await staff.admin('POST /brokers/:name/connection', connection)
    await eventually(async () => expect(await alerts()).toHaveLength(1))
    expect(await lag()).toEqual({ value: 9 })
    const exposed = await (await scrape()).text()
    expect(exposed).toMatch(new RegExp(`^evseal_consumer_lag_records{.*team="billing".*group="${group}"} 9$`, 'm'))
    // The mock cannot say how large a topic is.
    expect(exposed).not.toMatch(/^evseal_topic_size_bytes/m)
    expect(exposed).toContain(`evseal_unread_thresholds{broker="${broker.name}"} 0`)
    expect((await staff.author('GET /live', { broker: broker.name })).brokers[0].partlyUnknown).toBeDefined()

    await users.stop()
    const reason = `${users.servers[0]} refused the connection.`
    await eventually(async () => expect(await lag()).toEqual({ unknown: { since: expect.any(String), reason } }))
    const { findings } = await staff.author('GET /health', { standing: 'drift' })
    expect(findings).toContainEqual(
      expect.objectContaining({
        rule: 'drift/unknown',
        message: expect.stringContaining(`The state of ${broker.name} is unknown since`),
      }),
    )
    const page = await staff.author('GET /resources/:kind/:name', { kind: 'Channel', name: topic })
    expect(page.findings.map(({ rule }) => rule)).toEqual(['drift/unknown', 'drift/replication'])
    const whileDown = await (await scrape()).text()
    expect(whileDown).toContain(`evseal_broker_up{broker="${broker.name}"} 0`)
    expect(whileDown).not.toMatch(/^evseal_consumer_lag_records/m)
    expect(await alerts()).toHaveLength(1)
    await expect(staff.admin('POST /brokers/:name/discovery', { name: broker.name })).rejects.toThrow('is unknown')
    await staff.admin('DELETE /brokers/:name/connection', { name: broker.name })
    users = await kafkaUsers('')
  })

  test('/metrics takes a token', async () => {
    expect([(await scrape('wrong')).status, (await fetch(`${staff.instance.url}/metrics`)).status]).toEqual([401, 401])
    expect(await (await scrape()).text()).toMatch(
      /^evseal_http_request_duration_seconds_count{surface="api",method="GET",status="200"} \d+$/m,
    )
  })

  test.skipIf(!promtool)('promtool accepts /metrics, whatever the names in it', async () => {
    const { connection, consumer, topic } = await importing(staff, users)
    const name = 'a "quoted" \\ name'
    await staff.admin('POST /imports', { files: [{ path: 'odd.json', text: JSON.stringify({ ...consumer, name }) }] })
    await staff.admin('POST /brokers/:name/connection', connection)
    const input = await eventually(async () => {
      const text = await (await scrape()).text()
      expect(text).toMatch(new RegExp(`^evseal_dead_letters_per_second{.*${topic}.* 0$`, 'm'))
      return text
    })
    expect(input).toContain(`service=${JSON.stringify(name)}`)
    expect(spawnSync(promtool!, ['check', 'metrics'], { input, encoding: 'utf8' })).toMatchObject({
      status: 0,
      stderr: '',
    })
  })
})

describe.skipIf(!hasPython || !hasPostgres)('with two replicas', () => {
  const staff = company({ database: 'PostgreSQL' })

  test('one samples at a time, an alert is told once, and the other takes over', async () => {
    const [users, replica] = await Promise.all([kafkaUsers(''), staff.instance.replica()])
    onTestFinished(async () => void (await Promise.all([users.stop(), replica.stop()])))
    const { connection, group, topic, lag, alerts } = await importing(staff, users)
    // Each round opens one connection to its bootstrap server.
    let rounds = 0
    const counting = await listening((socket) => {
      rounds++
      relay(socket, users)
    })
    const sampled = { ...connection, settings: { servers: [counting] }, everySeconds: 3600 }
    const other = replica.withCookie(staff.admin.cookie)
    for (const round of [1, 2]) {
      await users.produce([{ topic, value: 'one more' }])
      await staff.admin('POST /brokers/:name/connection', sampled)
      await eventually(async () =>
        expect([await lag(), await lag(other)]).toEqual([{ value: 9 + round }, { value: 9 + round }]),
      )
    }
    expect([rounds, await alerts()]).toEqual([2, [expect.stringContaining('is 10, above its limit of 5')]])
    expect(
      JSON.stringify(await query(staff.instance.env.DATABASE_URL, 'SELECT "sealedSettings" FROM "BrokerConnection"')),
    ).not.toContain('127.0.0.1')

    await staff.instance.stop('SIGKILL')
    await users.commit({ [group]: [[topic, 0, 12]] })
    await other('POST /brokers/:name/connection', sampled)
    await eventually(async () => expect(await lag(other)).toEqual({ value: 0 }))
    await staff.instance.launch()
    await eventually(async () =>
      expect(await alerts()).toEqual([expect.stringContaining('is 0, back within'), expect.anything()]),
    )
  })

  test("a broker's owner hears once of five silent minutes, and once of their end", async () => {
    const users = await kafkaUsers('')
    onTestFinished(() => users.stop())
    const { connection, broker, lag } = await importing(staff, users)
    let [isUp, rounds] = [false, 0]
    const gate = await listening((socket) => {
      rounds++
      return isUp ? relay(socket, users) : socket.destroy()
    })
    const twoMoreRounds = (from = rounds) => eventually(() => expect(rounds).toBeGreaterThan(from + 1))
    const notices = async () =>
      (await staff.approver('GET /notifications', {})).notifications
        .map(({ text }) => text)
        .filter((text) => text.includes(broker.name))
    await staff.admin('POST /brokers/:name/connection', { ...connection, settings: { servers: [gate] } })
    await twoMoreRounds()
    expect(await notices()).toEqual([])

    await eventually(async () => {
      const backdate = `UPDATE "BrokerConnection" SET "failingSince" = '2020-01-01' WHERE broker = '${broker.name}'`
      await query(staff.instance.env.DATABASE_URL, backdate)
      expect(await notices()).toHaveLength(1)
    })
    await twoMoreRounds()
    isUp = true
    await eventually(async () => expect(await lag()).toEqual({ value: 9 }))
    await twoMoreRounds()
    expect(await notices()).toEqual([
      `${broker.name} answers again.`,
      expect.stringContaining(`The state of ${broker.name} is unknown since 2020-01-01 00:00 UTC.`),
    ])
  })
})
