import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ContractUnavailable, createConsumer, createProducer } from './index'
import { contractFor, endsOf, record, TYPE } from './testing/contracts'

const V1 = record([{ name: 'id', type: 'int' }])
const V2 = record([...V1.fields, { name: 'note', type: 'string', default: '' }])

/** Answers as the contract endpoint does, until a test says otherwise. */
async function standIn() {
  const state = { versions: [V1], failure: undefined, requests: 0, warnings: [] }
  const server = createServer((request, response) => {
    state.requests++
    if (state.failure) return state.failure(response)
    const digest = String(state.versions.length)
    response.end(
      JSON.stringify({
        digest,
        contract: request.url.endsWith(`known=${digest}`) ? undefined : contractFor('avro', state.versions),
      }),
    )
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  const options = {
    url: `http://127.0.0.1:${server.address().port}/`,
    token: 't',
    channel: 'orders',
    send() {},
    onStale: (error) => state.warnings.push(error.message),
  }
  return { state, options }
}

const down = (response) => response.destroy()
const idOf = ({ value }) => value.readUInt32BE(1)

test('one request serves many events, and a new version arrives in the background', async () => {
  const { state, options } = await standIn()
  const cached = createProducer(options)
  await Promise.all([1, 2, 3].map((id) => cached.publish(TYPE, { id })))
  expect(state.requests).toBe(1)

  const eager = createProducer({ ...options, refreshMs: 0 })
  expect(idOf(await eager.publish(TYPE, { id: 1 }))).toBe(41)
  state.versions = [V1, V2]
  await vi.waitFor(async () => expect(idOf(await eager.publish(TYPE, { id: 1 }))).toBe(42))
})

test.each([down, (response) => response.writeHead(502).end('<html>'), (response) => response.writeHead(404).end('{}')])(
  'work goes on through an outage, and with a store through a restart too (%#)',
  async (failure) => {
    const { state, options } = await standIn()
    const store = new Map()
    const running = createProducer({ ...options, store, refreshMs: 0 })
    await running.publish(TYPE, { id: 1 })
    state.failure = failure
    await vi.waitFor(async () =>
      expect([idOf(await running.publish(TYPE, { id: 1 })), state.warnings.length > 0]).toEqual([41, true]),
    )
    await expect(running.publish(TYPE, { id: 'a' })).rejects.toThrow('/data/id')

    expect(idOf(await createProducer({ ...options, store }).publish(TYPE, { id: 1 }))).toBe(41)
    await expect(createProducer(options).publish(TYPE, { id: 1 })).rejects.toThrow(ContractUnavailable)
    await expect(
      createProducer({ ...options, store: { get: () => '{', set() {} } }).publish(TYPE, { id: 1 }),
    ).rejects.toThrow(ContractUnavailable)
  },
)

test('a record of a version that is newer than the cache is never dead-lettered for that', async () => {
  const { state, options } = await standIn()
  const consumer = createConsumer({ ...options, service: 'invoicing', send: () => expect.unreachable() })
  const { publish } = endsOf(contractFor('avro', [V1, V2]))
  await consumer.read(await publish({ id: 1 }, { version: 1 }))
  const newer = await publish({ id: 2, note: 'new' })
  state.failure = down
  await expect(consumer.handle(newer, () => {})).rejects.toThrow(ContractUnavailable)
  Object.assign(state, { failure: undefined, versions: [V1, V2] })
  expect((await consumer.read(newer)).data).toEqual({ id: 2, note: 'new' })
})

test('a channel that has been removed is refused, whatever the store holds', async () => {
  const { state, options } = await standIn()
  const store = new Map()
  const producer = createProducer({ ...options, store, refreshMs: 0 })
  await producer.publish(TYPE, { id: 1 })
  state.failure = (response) =>
    response.writeHead(404).end('{"error":{"code":"not-found","message":"There is no Channel."}}')
  await vi.waitFor(() => expect(producer.publish(TYPE, { id: 1 })).rejects.toThrow('There is no Channel.'))
  state.failure = down
  await expect(createProducer({ ...options, store }).publish(TYPE, { id: 1 })).rejects.toThrow(ContractUnavailable)
})
