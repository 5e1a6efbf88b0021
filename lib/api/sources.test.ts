import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { connectAsync } from 'mqtt'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { WebSocketServer } from 'ws'
import { seenToChange } from '@/lib/sources/rows'
import { scratchFolder } from '@/lib/testing/command'
import { Instance } from '@/lib/testing/instance'
import { findProgram } from '@/lib/testing/programs'

const name = 'rivers'
const mosquitto = findProgram('mosquitto')
let instance, admin, author, upstream, other
let [count, paths] = [0, { '/levels': { get: {} } }]

async function listening(handle) {
  const requests = []
  const server = createServer((request, response) => (requests.push(request), handle(request, response))).listen(
    0,
    '127.0.0.1',
  )
  await once(server, 'listening')
  const host = `127.0.0.1:${server.address().port}`
  return { server, requests, host, url: `http://${host}` }
}

const ANSWERS = {
  '/openapi.json': (response) => response.end(JSON.stringify({ openapi: '3.0.0', paths })),
  '/levels': (response) => response.end(JSON.stringify({ level: count++ })),
  '/latin': (response) =>
    response.setHeader('content-type', 'text/csv; charset=iso-8859-1').end(Buffer.from('town,level\nKöln,3', 'latin1')),
  '/echo': (response, { url, headers }) =>
    response.end(JSON.stringify({ asked: url, you: headers['x-pass'] ?? headers.authorization })),
  '/away': (response) => response.writeHead(302, { location: other.url }).end(),
  '/loop': (response) => response.writeHead(302, { location: '/loop' }).end(),
  '/hang': (response) => response.write('['),
  '/flood': (response) => {
    const pour = () => response.write('1,'.repeat(100_000), () => response.destroyed || pour())
    pour()
  },
}

const allow = (...hosts) => admin('POST /sources/:name/hosts', { name, hosts })
const probe = (url, more = {}) => author('POST /sources/:name/samples', { name, url, ...more })

beforeAll(async () => {
  upstream = await listening((request, response) =>
    (ANSWERS[request.url.split('?')[0]] ?? (() => response.writeHead(404).end()))(response, request),
  )
  other = await listening((_, response) => response.end('{}'))
  new WebSocketServer({ server: upstream.server }).on('connection', (socket) =>
    socket.on('message', (wanted) => {
      socket.send(JSON.stringify({ wanted: String(wanted) }))
      socket.close()
    }),
  )
  instance = await Instance.start({ demo: true })
  admin = instance.withToken(instance.tokens.admin)
  author = instance.withToken(instance.tokens.author)
}, 120_000)

afterAll(async () => {
  await instance.stop()
  for (const { server } of [upstream, other]) server.close().closeAllConnections()
})

test('nothing is contacted until an admin allows it for that source, port and all', async () => {
  await expect(author('POST /sources/:name/hosts', { name, hosts: [upstream.host] })).rejects.toThrow('admin')
  await allow('127.0.0.1')
  await admin('POST /sources/:name/hosts', { name: 'another', hosts: [upstream.host] })
  await expect(probe(`${upstream.url}/levels`)).rejects.toThrow(`${upstream.host} is not allowed for rivers`)
  await expect(author('POST /sources/:name/rows', { name, url: `${upstream.url}/openapi.json` })).rejects.toThrow(
    'not allowed',
  )
  expect(upstream.requests).toEqual([])

  await allow(upstream.host)
  await expect(probe(`${upstream.url}/away`)).rejects.toThrow(`${other.host} is not allowed`)
  expect(other.requests).toEqual([])
})

test('repeated probes show whether the data changes', async () => {
  const twice = async (path) => ({ samples: [await probe(upstream.url + path), await probe(upstream.url + path)] })
  expect(seenToChange(await twice('/levels'))).toBe(true)
  const still = await twice('/latin')
  expect(seenToChange(still)).toBe(false)
  expect(still.samples[0].body).toEqual([{ town: 'Köln', level: 3 }])
})

test('a credential reaches its own host, and neither a sample nor another host', async () => {
  const value = 'open/sesame'
  const samples = [
    await probe(`${upstream.url}/echo`, { credential: { in: 'header', name: 'x-pass', value } }),
    await probe(`${upstream.url}/echo?k={k}`, { credential: { in: 'query', name: 'k', value } }),
    await probe(`http://me:sesame@${upstream.host}/echo?api_key=sesame`),
  ]
  expect(upstream.requests.slice(-3).map(({ url, headers }) => headers['x-pass'] ?? url)).toEqual([
    value,
    '/echo?k=open%2Fsesame',
    '/echo?api_key=sesame',
  ])
  expect(JSON.stringify(samples)).not.toMatch(new RegExp(`sesame|${btoa('me:sesame')}`))

  await allow(upstream.host, other.host)
  await probe(`${upstream.url}/away`, { credential: { in: 'header', name: 'x-pass', value } })
  expect(other.requests.map(({ headers }) => headers['x-pass'])).toEqual([undefined])
})

test.each([
  ['/hang', 'had not finished its answer after 1 s', 1],
  ['/loop', 'redirected more than 5 times'],
  ['/flood', 'more than the limit of 10 MiB'],
  ['/missing', 'answered 404 Not Found'],
  ['/levels/{id}', 'in place of {id}'],
])('%s ends with a clear message', (path, message, seconds) =>
  expect(probe(upstream.url + path, { seconds })).rejects.toThrow(message),
)

test('a WebSocket is greeted and heard', async () => {
  expect((await probe(`ws://${upstream.host}`, { greeting: 'levels' })).body).toEqual({ wanted: 'levels' })
  await expect(probe(`ws://${upstream.host}`, { seconds: 1 })).rejects.toThrow('sent no message in 1 s')
})

describe.skipIf(!mosquitto)('with Mosquitto', () => {
  test('topics are folded into rows, and a template is probed', async () => {
    const spare = await listening(() => undefined)
    await new Promise((done) => spare.server.close(done))
    const folder = scratchFolder({
      'broker.conf': `listener ${spare.host.split(':')[1]} 127.0.0.1\nallow_anonymous true\n`,
    })
    const broker = spawn(mosquitto, ['-c', join(folder, 'broker.conf')], { stdio: 'ignore' })
    const url = `mqtt://${spare.host}`
    try {
      const client = await vi.waitFor(() => connectAsync(url, { reconnectPeriod: 0 }), 10_000)
      for (const topic of ['gauges/17/level', 'gauges/4711/level', 'gauges/17/flow', 'elsewhere'])
        await client.publishAsync(topic, JSON.stringify({ topic }), { retain: true, qos: 1 })
      await client.endAsync()
      await allow(upstream.host, spare.host)

      const { rows } = await author('POST /sources/:name/rows', { name, url: `${url}/gauges/#`, seconds: 2 })
      expect(rows.map(({ id }) => id)).toEqual(['gauges/{gauge_id}/flow', 'gauges/{gauge_id}/level'])
      expect((await probe(rows[1].url, { seconds: 2 })).body).toHaveLength(2)
    } finally {
      broker.kill()
    }
    await once(broker, 'exit')
    await expect(probe(`${url}/gauges/#`)).rejects.toThrow('could not be read')
  })
})

test('the schedule proposes what upstream has added, and keeps the decisions', async () => {
  const { rows, index } = await author('POST /sources/:name/rows', { name, url: `${upstream.url}/openapi.json` })
  const drop = { reason: 'credentials', evidence: 'It takes a contract.' }
  const resource = {
    kind: 'Source',
    name,
    owner: 'checkout',
    hitList: { index, reseedEvery: '1s', rows: [{ ...rows[0], drop }] },
  }
  await admin('POST /imports', { files: [{ path: 'rivers.json', text: JSON.stringify(resource) }] })
  paths = { ...paths, '/flows': { get: {} } }

  const proposal = await vi.waitFor(
    async () =>
      (await author('GET /proposals', {})).proposals.find(({ title }) => title === 'Upstream of rivers has changed').id,
    { timeout: 30_000, interval: 500 },
  )
  const { proposed } = await author('GET /drafts/start', { kind: 'Source', name, proposal })
  expect(proposed.resource.hitList.rows).toMatchObject([
    { id: 'GET /levels', drop },
    { id: 'GET /flows', upstream: 'new' },
  ])
})
