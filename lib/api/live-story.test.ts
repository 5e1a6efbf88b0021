// On the cluster in KAFKA_BROKERS, or else on librdkafka's mock, which has no topic configuration, ACLs or list of groups.

import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { transformSync } from 'esbuild'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import * as runtime from '@/lib/runtime'
import { kafkaUsers, type KafkaUsers } from '@/lib/server/live/testing/kafka-users'
import { liveOrders } from '@/lib/server/live/testing/live-orders'
import { BINARY, evseal, scratchFolder } from '@/lib/testing/command'
import { company } from '@/lib/testing/company'
import { hasPython } from '@/lib/testing/python'

const eventually = (check) => vi.waitFor(check, { timeout: 40_000, interval: 100 })
const SECRET = 'kim@private.example'
const order = (number: number) => ({
  order_id: `A-${number}`,
  tenant_id: 't',
  total: number,
  email: SECRET,
  note: null,
})

describe.skipIf(!hasPython)('from an approved contract to an alert', () => {
  const staff = company({})
  const hooks = []
  const receiver = createServer(async (request, response) => (hooks.push(await json(request)), response.end()))
  const alerts = () => hooks.map(({ type }) => type).filter((type) => type.startsWith('evseal.alert.'))
  let users: KafkaUsers
  let shop: Awaited<ReturnType<typeof liveOrders>>
  let token: string

  beforeAll(async () => {
    users = await kafkaUsers()
    shop = await liveOrders(users)
    await once(receiver.listen(0, '127.0.0.1'), 'listening')
    await staff.admin('POST /webhooks', {
      name: 'pager',
      url: `http://127.0.0.1:${receiver.address().port}`,
      getsAll: false,
    })
    await staff.admin('PATCH /teams/:name', { name: 'billing', notify: { webhook: 'pager' } })
    token = (await staff.author('POST /tokens', { name: 'services' })).token
  })
  afterAll(async () => {
    receiver.close()
    await users?.remove(shop.prefix)
    await users?.stop()
  })

  async function generatedProducer() {
    const cwd = scratchFolder()
    await staff.instance.evseal(token, ['export', cwd, '--as', 'xregistry'])
    const manifest = readdirSync(cwd, { recursive: true }).find((path) => path.endsWith('.xreg.json'))
    expect(await evseal(['generate', manifest, '--out', 'out'], { cwd })).toMatchObject({ code: 0 })
    const source = readFileSync(join(cwd, 'out', readdirSync(join(cwd, 'out'))[0]), 'utf8')
    const module = { exports: {} }
    new Function('module', 'require', transformSync(source, { loader: 'ts', format: 'cjs' }).code)(
      module,
      () => runtime,
    )
    const [, create] = Object.entries(module.exports).find(([name]) => /^create.*Producer$/.test(name))
    return create((record) => users.produce([record]))
  }

  /** What an assistant is told, over standard input and over HTTP. */
  function askAssistants(name: string, input: Record<string, string>) {
    const { url } = staff.instance
    const transports = [
      new StdioClientTransport({
        command: process.execPath,
        args: [BINARY, 'mcp'],
        env: { EVSEAL_URL: url, EVSEAL_TOKEN: token },
      }),
      new StreamableHTTPClientTransport(new URL('/mcp', url), {
        requestInit: { headers: { authorization: `Bearer ${token}` } },
      }),
    ]
    return Promise.all(
      transports.map(async (transport) => {
        const client = new Client({ name: 'test', version: '1' })
        await client.connect(transport)
        const { content } = await client.callTool({ name, arguments: input }).finally(() => client.close())
        return JSON.parse(content[0].text)
      }),
    )
  }

  test('a poison record reaches the dead-letter topic, a consumer stalls, and its team hears of each once', async () => {
    const { topic, group, deadLetters, consumer: service, connection } = shop
    const id = await staff.propose(staff.author, ...shop.all.filter(({ kind }) => kind !== 'Team'))
    await staff.publish(await staff.approve(id, staff.approver, staff.billing))
    await staff.admin('POST /brokers/:name/connection', { ...connection, ignored: [] })
    const live = async () => (await staff.billing('GET /services/:name/live', { name: service.name })).consumers[0]
    await eventually(async () => expect((await live()).deadLetters.perMinute).toEqual({ value: 0 }))

    const producer = await generatedProducer()
    await producer.sendCreated(order(1))
    await expect(producer.sendCreated({ ...order(2), total: 'a lot' })).rejects.toThrow('/data/total')
    await users.produce([{ topic, key: 'A-2', value: `poison for ${SECRET}` }])
    await producer.sendCreated(order(3))

    const consumer = runtime.createConsumer({
      url: staff.instance.url,
      token,
      channel: topic,
      service: service.name,
      send: (letter) => users.produce([letter]),
    })
    const handled = []
    const consume = async (count: number) => {
      for (const record of await users.consume(topic, count, { group, commits: true }))
        await consumer.handle(record, ({ data }) => handled.push(data.total))
    }
    await consume(3)
    expect(handled).toEqual([1, 3])
    const [letter] = await users.consume(deadLetters.name, 1, { group: `${shop.prefix}inspection` })
    expect([letter.value, letter.headers['dlq.class'], letter.headers['dlq.offset']].map(String)).toEqual([
      `poison for ${SECRET}`,
      'deserialization',
      '1',
    ])
    await eventually(() => expect(alerts()).toEqual(['evseal.alert.dead-letters.crossed']))

    for (let number = 4; number < 12; number++) await producer.sendCreated(order(number))
    await eventually(async () => expect(await live()).toMatchObject({ lag: { value: 8 }, lagLimit: 5 }))
    await eventually(() => expect(alerts()).toHaveLength(2))
    expect(hooks.at(-1)).toMatchObject({
      type: 'evseal.alert.lag.crossed',
      data: { teams: ['billing'], url: `${staff.instance.url}/services/${service.name}?tab=live` },
    })
    const inboxOf = async (person) =>
      (await person('GET /notifications', {})).notifications.filter(({ text }) => text.includes('The lag of'))
    expect([await inboxOf(staff.billing), await inboxOf(staff.approver)]).toMatchObject([[{}], []])
    const { charts } = await staff.billing('GET /services/:name/charts', { name: service.name })
    expect(charts.map(({ measure, points }) => [measure, points.at(-1)[1]])).toEqual([
      ['lag', 8],
      ['deadLettersPerMinute', expect.any(Number)],
    ])

    const stalled = { consumers: [{ group, lag: { value: 8 }, lagLimit: 5 }] }
    expect(await askAssistants('inspect_consumer_lag', { service: service.name })).toMatchObject([stalled, stalled])
    const ofTopic = {
      ...stalled,
      records: { value: 11 },
      bytes: users.isMock ? { unknown: { since: expect.any(String) } } : { value: expect.any(Number) },
      settings: expect.arrayContaining([{ setting: 'replication', declared: '3', actual: '1', differs: true }]),
    }
    expect(await askAssistants('inspect_topic', { channel: topic })).toMatchObject([ofTopic, ofTopic])

    const wider = await staff.propose(staff.author, {
      ...shop.channel,
      partitions: { count: 8, reason: 'Twice the load.' },
    })
    expect((await staff.approver('GET /proposals/:id/live', { id: wider })).topics).toMatchObject([
      {
        settings: expect.arrayContaining([{ setting: 'partitions', declared: '8', actual: '4', differs: true }]),
        consumers: [{ group, lag: { value: 8 } }],
      },
    ])
    const worded = await staff.propose(staff.author, { ...shop.channel, description: 'Orders.' })
    expect((await staff.approver('GET /proposals/:id/live', { id: worded })).topics).toEqual([])

    await consume(8)
    await eventually(() =>
      expect(alerts().slice(1)).toEqual(['evseal.alert.lag.crossed', 'evseal.alert.lag.recovered']),
    )
  })

  test('conformance finds the poison by its offset, and repeats no value', async () => {
    const report = await staff.author('POST /channels/:name/conformance', { name: shop.topic })
    const at = [{ partition: 0, offset: 1 }]
    expect(report).toMatchObject({
      records: 11,
      conforming: 10,
      faults: [
        { fault: 'no-envelope', at },
        { fault: 'unnamed-schema', at },
      ],
      versions: [{ schema: shop.schema.name, version: 1, isLatest: true, count: 10 }],
    })
    expect(JSON.stringify(report) + staff.instance.log).not.toContain(SECRET)
  })

  test('a topic that nobody declared is drift, until its team approves what discovery drafts', async () => {
    const [name, broker] = [`${shop.prefix}refunds`, shop.broker.name]
    await users.createTopics([{ name, partitions: 2 }])
    if (!users.isMock) await users.commit({ [`${shop.prefix}ledger`]: [[name, 0, 0]] })
    const drift = async (kind, resource) =>
      (await staff.author('GET /resources/:kind/:name', { kind, name: resource })).findings.filter(({ rule }) =>
        rule.startsWith('drift/'),
      )
    const strangers = async () =>
      (await drift('Broker', broker)).filter(({ about }) => about?.startsWith(shop.prefix)).map(({ rule }) => rule)
    await eventually(async () =>
      expect(await strangers()).toEqual([
        'drift/undeclared-topic',
        ...(users.isMock ? [] : ['drift/undeclared-group']),
      ]),
    )
    expect((await drift('Channel', shop.topic)).map(({ rule }) => rule)).toEqual([
      ...(users.isMock ? ['drift/unknown', 'drift/unknown'] : []),
      'drift/replication',
      ...(users.isMock ? [] : ['drift/min-in-sync']),
    ])

    const request = { name: broker, assign: [{ pattern: `${shop.prefix}*`, team: 'billing' }] }
    const ofBilling = async (more = {}) =>
      (await staff.admin('POST /brokers/:name/discovery', { ...request, ...more })).teams.find(
        ({ team }) => team === 'billing',
      )
    expect(await ofBilling({ isPreview: true })).toEqual({
      team: 'billing',
      channels: 1,
      events: 0,
      services: users.isMock ? 0 : 1,
      wasOpen: false,
    })
    const { proposal: id } = await ofBilling()
    expect(await ofBilling()).toMatchObject({ proposal: id, wasOpen: true })
    await expect(staff.publish(id)).rejects.toThrow('cannot be published yet')

    const { files } = await staff.author('GET /proposals/:id/files', { id })
    const drafted = files.find(({ key }) => key === `Channel/${name}`).after.resource
    expect(await staff.rulesBroken(await staff.propose(staff.author, drafted))).toContain('topic/contract')
    await staff.author('POST /proposals/:id/revisions', {
      id,
      revision: 1,
      edits: [{ resource: { ...drafted, description: 'Money back.' } }],
    })
    await staff.publish(await staff.approve(id, staff.billing))
    expect(await strangers()).toEqual([])
    const { findings } = await staff.author('GET /health', { team: 'billing', standing: 'baseline' })
    expect(findings).toContainEqual(expect.objectContaining({ rule: 'topic/contract', resource: `Channel/${name}` }))
  })
})
