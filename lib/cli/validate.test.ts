import { execFileSync, spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { channelContractOf } from '@/lib/interchange/channel-contract'
import { Catalog } from '@/lib/model/catalog'
import { createConsumer, createProducer } from '@/lib/runtime/index'
import { BINARY, cleanEnvironment, evseal, PROJECT, scratchFolder } from '@/lib/testing/command'
import { Instance } from '@/lib/testing/instance'
import { asFiles, orders } from '@/lib/testing/orders'

const shop = orders()
const secret = { ...shop.channel, name: 'secret.v1', encryptedFields: ['email'] }
const files = asFiles([...shop.all, secret])
const catalogFiles = Object.fromEntries(files.map(({ path, text }) => [`catalog/${path}`, text]))

const data = { order_id: 'A 1', tenant_id: 't', total: 5, email: 'ada@example.com' }
const event = { specversion: '1.0', id: '1', type: 'order.created', source: '/service/order', subject: 'A 1', data }
const linesOf = (...events) => events.map((one) => (typeof one === 'string' ? one : JSON.stringify(one))).join('\n')
const MIXED = linesOf(
  event,
  '',
  { ...event, data: { ...data, total: '5' } },
  { ...event, type: 'order.craeted' },
  { ...event, subject: 'B', source: '/other' },
  { ...event, id: undefined, time: 'noon' },
  { ...event, data: undefined, data_base64: 'AAA=' },
  { ...event, subject: 'A%201' },
  [event],
)
const FOUND = ['3 /data/total', '4 /type', '5 /source', '5 /subject', '6 /id', '6 /time', '7 /data', '9 ']
const placesIn = ({ stdout }) => JSON.parse(stdout).findings.map(({ line, pointer }) => `${line} ${pointer}`)

function offline(text, ...args) {
  return evseal(['validate', 'events.jsonl', '--catalog', 'catalog', ...args], {
    cwd: scratchFolder({ ...catalogFiles, 'events.jsonl': text }),
  })
}

test('names each problem by its line and place', async () => {
  const [json, text] = await Promise.all([offline(MIXED, '--json'), offline(MIXED)])
  expect([json.code, placesIn(json)]).toEqual([1, FOUND])
  expect(JSON.parse(json.stdout).counts).toEqual({ events: 8, invalid: 6, findings: 8 })
  expect(text.stdout).toContain('events.jsonl:3:1  error  event/valid\n  /data/total: Expected int, but found "5".')
  expect(text.stdout).toContain('Did you mean "order.created"?')
})

test('reads a file as Windows saves it, and standard input of any length', async () => {
  expect(placesIn(await offline(`\uFEFF${MIXED.replaceAll('\n', '\r\n')}\r\n`, '--json'))).toEqual(FOUND)
  const { status, stdout } = spawnSync(process.execPath, [BINARY, 'validate', '-', '--catalog', 'catalog', '--json'], {
    cwd: scratchFolder(catalogFiles),
    input: `${linesOf(event)}\r\n`.repeat(20_000) + `${linesOf({ ...event, id: '' })}\n`.repeat(1500),
    encoding: 'utf8',
  })
  const { counts, findings } = JSON.parse(stdout)
  expect([status, counts, findings.length, findings[0].line]).toEqual([
    1,
    { events: 21_500, invalid: 1500, findings: 1500 },
    1000,
    20_001,
  ])
})

test.each([
  ['\n', 'holds no event'],
  [linesOf(event, '{"id":'), 'events.jsonl:2:1  error  event/valid\n  It is not JSON'],
  [JSON.stringify(event, null, 2), 'one event a line'],
  [Buffer.from(`\uFEFF${linesOf(event)}`, 'utf16le'), 'not UTF-8'],
  ['x'.repeat(5_000_000), 'a line is limited'],
])('exits 2 for unusable input (%#)', async (text, message) => {
  const { code, stdout, stderr } = await offline(text)
  expect([code, stdout + stderr]).toEqual([2, expect.stringContaining(message)])
})

test('a field that the channel lists has to be encrypted', async () => {
  const contract = channelContractOf(Catalog.of([...shop.all, secret]), secret)
  const { prepare } = createProducer({
    contract,
    mode: 'structured',
    keys: [{ id: 'k', secret: randomBytes(32) }],
    send() {},
  })
  const sealed = (await prepare('order.created', data)).value.toString()
  expect(placesIn(await offline(linesOf(sealed, event), '--channel', 'secret.v1', '--json'))).toEqual(['2 /data'])
})

describe('with a server', () => {
  let instance, token
  beforeAll(async () => {
    instance = await Instance.withAdmin()
    await instance.admin('POST /imports', { files })
    token = (await instance.admin('POST /tokens', { name: 'producer' })).token
  })
  afterAll(() => instance.stop())

  test('the command and the endpoint say the same as offline', async () => {
    const cwd = scratchFolder({ 'events.jsonl': MIXED })
    expect(placesIn(await instance.evseal(token, ['validate', 'events.jsonl', '--json'], cwd))).toEqual(FOUND)
    expect(await instance.evseal(token, ['validate', 'events.jsonl', '--channel', 'none'], cwd)).toMatchObject({
      code: 2,
    })
    expect(await instance.withToken(token)('POST /validations', { events: [event, null] })).toMatchObject({
      valid: false,
      results: [{ valid: true, problems: [] }, { valid: false }],
    })
  })

  test("the runtime works by the server's contract, under the registry's id", async () => {
    const api = instance.withToken(token)
    const { digest, contract } = await api('GET /channels/:name/contract', { name: 'orders.v1' })
    expect(await api('GET /channels/:name/contract', { name: 'orders.v1', known: digest })).toEqual({ digest })

    const sent = []
    const options = { url: instance.url, token, channel: 'orders.v1', send: (record) => sent.push(record) }
    const record = await createProducer({ ...options, encrypt: 'listed' }).publish('order.created', data)
    expect(record.value.readUInt32BE(1)).toBe(contract.schemas[0].versions[0].id)
    const consumer = createConsumer({ ...options, service: 'invoicing' })
    expect((await consumer.read(record)).data).toEqual({ ...data, note: null })
    await consumer.handle({ value: 'garbage' }, () => {})
    expect(sent.map(({ topic }) => topic)).toEqual(['orders.v1', 'orders.v1.dlq'])
    await expect(createProducer({ ...options, token: 'wrong' }).publish('order.created', data)).rejects.toThrow(
      'valid token',
    )
  })

  test('the built library publishes with no other package, and where code cannot be generated', () => {
    const cwd = scratchFolder()
    mkdirSync(join(cwd, 'node_modules'))
    symlinkSync(PROJECT, join(cwd, 'node_modules/evseal'))
    const program = `import { createProducer } from 'evseal/runtime'
      await createProducer({ channel: 'orders.v1', encrypt: 'listed', send: ({ key }) => console.log(key) }).publish('order.created', ${JSON.stringify(data)})`
    const bundle = readFileSync(join(PROJECT, 'dist/library/runtime.js'), 'utf8')
    expect(bundle.match(/(?<=^import .* from ["'])[^"']+/gm).filter((name) => !name.startsWith('node:'))).toEqual([])
    expect(bundle).not.toMatch(/^\/\/ (lib\/server|node_modules\/(zod|react|next))\//m)
    const env = { ...cleanEnvironment, EVSEAL_URL: instance.url, EVSEAL_TOKEN: token }
    expect(
      execFileSync(
        process.execPath,
        ['--disallow-code-generation-from-strings', '--input-type=module', '-e', program],
        { cwd, env, encoding: 'utf8' },
      ),
    ).toBe('A 1\n')
  })
})
